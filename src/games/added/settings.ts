import { z } from 'zod';
import { integerFrom, mustBe, numberFrom, SWITCH } from '../../platform/schema';
import type { NumberSetting, Setting } from './module';

export type Settings = Record<string, unknown>;

const MAX_TEXT_LENGTH = 100_000;
const MAX_LIST_LENGTH = 1_000;

const TEXT_RULE = mustBe('text');
const TEXT = z.string(TEXT_RULE).max(MAX_TEXT_LENGTH, `must have at most ${MAX_TEXT_LENGTH} characters`);
const LIST = z
  .array(TEXT, mustBe('a list of texts'))
  .max(MAX_LIST_LENGTH, `must have at most ${MAX_LIST_LENGTH} items`);

function isWhole(setting: NumberSetting): boolean {
  return [setting.default, setting.min, setting.max].every(Number.isInteger);
}

function choicesOf(setting: Setting): readonly string[] | undefined {
  return 'choices' in setting ? setting.choices : undefined;
}

/** What a declared setting accepts. Its default gives its type. */
export function schemaOf(setting: Setting): z.ZodType {
  if ('min' in setting) return (isWhole(setting) ? integerFrom : numberFrom)(setting.min, setting.max);
  const choices = choicesOf(setting);
  if (choices) return z.enum(choices, mustBe(choices.join(' or ')));
  if (typeof setting.default === 'boolean') return SWITCH;
  return typeof setting.default === 'string' ? TEXT : LIST;
}

/** As `schemaOf`, with the default for a setting that is left out or null. */
export function withDefault(setting: Setting): z.ZodType {
  return schemaOf(setting)
    .nullish()
    .transform((value) => value ?? setting.default);
}

/** What a setting accepts, as OpenAPI says it. */
export function jsonSchemaOf(setting: Setting): object {
  const common = { description: setting.description, default: setting.default };
  if ('min' in setting) {
    const type = isWhole(setting) ? 'integer' : 'number';
    return { type, minimum: setting.min, maximum: setting.max, ...common };
  }
  if (typeof setting.default === 'object') return { type: 'array', items: { type: 'string' }, ...common };
  return { type: typeof setting.default, enum: choicesOf(setting), ...common };
}

/** "movesLeft" becomes "moves left". */
export function wordsOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
