import { ApiError } from '../api/client.js';
import { settingsSchema } from '../api/games.js';
import type { Kind } from '../api/types.js';
import { describedField, fieldsInput, type Values } from '../course/form/field.js';
import { form } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { controlFor, named, withLabels } from '../ui/field-names.js';
import { capitalise } from '../ui/format.js';
import { changedFields, choice, numberInput } from '../ui/inputs.js';

const SEATS = [
  ['1', 'Player 1'],
  ['2', 'Player 2'],
] as const;

/** What a new game gets for each field that is left out. */
export function defaultsOf({ settings, opponents }: Kind): Values {
  const own = Object.entries(settings).map(([name, setting]): [string, unknown] => [name, setting.default]);
  return { ...Object.fromEntries(own), ...(opponents.length > 0 && { opponent: opponents[0], seat: 1 }) };
}

/** Puts a fault under its control, until the form is changed or sent again. */
function showFault(control: HTMLElement, words: string): void {
  control.querySelector('input, select, textarea')?.setAttribute('aria-invalid', 'true');
  control.append(h('span', { className: 'field-fault', role: 'alert' }, words));
}

function clearFaults(fields: HTMLElement): void {
  for (const fault of fields.querySelectorAll('.field-fault')) fault.remove();
  for (const input of fields.querySelectorAll('[aria-invalid]')) input.removeAttribute('aria-invalid');
}

/** Whether the form has a control for each fault that the error names. */
function showBesideFields(error: unknown, fields: HTMLElement): boolean {
  const faults = error instanceof ApiError ? (error.problem?.errors ?? []) : [];
  if (faults.length === 0 || faults.some(({ field }) => !controlFor(field, fields))) return false;
  for (const { field, message } of faults) {
    showFault(controlFor(field, fields) ?? fields, capitalise(withLabels(message, fields)));
  }
  return true;
}

/** A form for what a game declares. `start` is given the seed, and the fields that differ from their defaults. */
export function settingsForm(
  kind: Kind,
  saved: Values,
  submitButton: HTMLElement,
  start: (settings: Values, seed?: number) => Promise<void>,
): HTMLElement {
  const defaults = defaultsOf(kind);
  const values = { ...defaults, ...saved };
  const { properties = {} } = settingsSchema(kind);
  const described = Object.entries(properties).map(([name, schema]) => ({
    ...describedField(name, {}),
    hint: schema.description,
  }));
  const own = fieldsInput(described, properties, values);
  const opponents = kind.opponents.map((name) => [name, name] as const);
  const seating = opponents.length > 0 && {
    opponent: named(
      'opponent',
      choice(
        'Opponent',
        kind.opponents.find((name) => name === values.opponent) ?? kind.opponents[0],
        opponents,
      ),
    ),
    seat: named('seat', choice('Your seat', values.seat === 2 ? '2' : '1', SEATS)),
  };
  const seed = named('seed', numberInput('Seed', undefined, { step: '1', placeholder: 'Random' }));

  const fields = own.element;
  if (seating) fields.prepend(seating.opponent.element, seating.seat.element);
  fields.append(seed.element);
  fields.classList.add('settings');
  fields.addEventListener('input', () => clearFaults(fields));

  const onSubmit = async (): Promise<null> => {
    clearFaults(fields);
    const seated = seating && { opponent: seating.opponent.read(), seat: Number(seating.seat.read()) };
    try {
      await start(changedFields(defaults, { ...own.read(), ...seated }), seed.read());
    } catch (error) {
      if (!showBesideFields(error, fields)) throw error;
    }
    return null;
  };
  const element = form(onSubmit, fields, div('row', submitButton));
  // The browser's own check of a number would only flash a bubble.
  for (const input of fields.querySelectorAll('input')) {
    input.oninvalid = (event) => {
      event.preventDefault();
      if (!input.ariaInvalid) showFault(input.closest('label') ?? fields, input.validationMessage);
      fields.querySelector<HTMLElement>('[aria-invalid]')?.focus();
    };
  }
  return element;
}
