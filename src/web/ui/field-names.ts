// The server names a field as the API does, and a form's reader knows it by its label.

import type { Schemas } from '../api/types.js';
import { capitalise, wordsOf } from './format.js';

/** A name such as `closesAt` or `late.until`, or a setting such as `practice: false`. Quotes hold the user's own text. */
const NAME_OR_QUOTE = /"[^"]*"|\b[a-z][a-zA-Z]*: (?:true|false|0)\b|\b[a-z]+(?:[A-Z.][a-z]+)+\b/g;
const VALUES: Partial<Record<string, string>> = { true: ' on', false: ' off', 0: ' at 0' };

/** Gives a control its name in the API. Inside a named group, it is the rest of the path: `late`, then `until`. */
export function named<Control extends { readonly element: HTMLElement }>(
  name: string,
  control: Control,
): Control {
  control.element.dataset.field = name;
  return control;
}

function pathOf(control: HTMLElement): string {
  const group = control.parentElement?.closest<HTMLElement>('[data-field]');
  return (group ? `${pathOf(group)}.` : '') + (control.dataset.field ?? '');
}

function namedControls(form: HTMLElement): HTMLElement[] {
  return [...form.querySelectorAll<HTMLElement>('[data-field]')];
}

function labelOf(control: HTMLElement): string {
  return (control.querySelector('.field-name') ?? control).textContent;
}

/** The control with this path, or else the innermost that holds it: `sections` for `sections[2]`. */
export function controlFor(path: string, form: HTMLElement): HTMLElement | undefined {
  return namedControls(form).findLast((control) =>
    ['.', '['].some((next) => `${path}.`.startsWith(pathOf(control) + next)),
  );
}

/** A message from the server, with the form's label for each field that it names. */
export function withLabels(message: string, form: HTMLElement): string {
  const controls = namedControls(form);
  return message.replace(NAME_OR_QUOTE, (found) => {
    const [name, value] = found.split(': ');
    const control = controls.find((each) => `.${pathOf(each)}`.endsWith(`.${name}`));
    return control ? `“${labelOf(control)}”${VALUES[value] ?? ''}` : found;
  });
}

/** Says a fault in the form's words, and marks its control until the form is changed. */
export function pointOut({ field, message }: Schemas['FieldError'], form: HTMLElement): string {
  const control = controlFor(field, form);
  const words = withLabels(message, form);
  if (!control) return `${capitalise(wordsOf(field.replace(/^.*\.|\[\d+\]$/g, '')))}: ${words}`;
  control.closest('details')?.setAttribute('open', '');
  const input = control.matches('label') ? control.querySelector('input, select, textarea') : null;
  input?.setAttribute('aria-invalid', 'true');
  form.addEventListener('input', () => input?.removeAttribute('aria-invalid'), { once: true });
  // The server's limits are in its own unit, which may not be the control's.
  const unit = /must be a (?:whole )?number/.test(message) ? control.dataset.unit : undefined;
  return `${labelOf(control)}${unit ?? ''}: ${words}`;
}
