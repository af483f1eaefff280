import { distance as editDistance } from 'fastest-levenshtein';
import { z } from 'zod';
import { type FieldError, invalidFields } from './errors';
import { formatCount } from './limits';
import { excerpt } from './text/excerpt';

/** Few enough that the answer stays short. */
export const MAX_ERRORS = 6;

/** Zod's option for a message that says what a field must be. */
export function mustBe(expected: string): { error: (issue: { input?: unknown }) => string } {
  return {
    error: ({ input }) => {
      if (input === undefined) return `is required, and must be ${expected}`;
      if (input === null) return `is empty, and must be ${expected}`;
      return `must be ${expected}${typeof input === 'string' ? `, not the text ${excerpt(input)}` : ''}`;
    },
  };
}

export function numberFrom(min: number, max: number): z.ZodNumber {
  const message = mustBe(`a number from ${formatCount(min)} to ${formatCount(max)}`);
  return z.number(message).refine((value) => value >= min && value <= max, message);
}

export function integerFrom(min: number, max: number): z.ZodNumber {
  const message = mustBe(`a whole number from ${formatCount(min)} to ${formatCount(max)}`);
  return z
    .number(message)
    .refine((value) => Number.isInteger(value) && value >= min && value <= max, message);
}

/** Trimmed text, which may be empty. */
export function oneLine(maxLength: number): z.ZodString {
  const rule = mustBe(`one line of up to ${maxLength} characters, with no control characters`);
  return z
    .string(rule)
    .trim()
    .regex(new RegExp(`^[^\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]{0,${maxLength}}$`, 'u'), rule);
}

export function oneOf<Values extends Record<string, string>>(values: Values): z.ZodEnum<Values> {
  return z.enum(values, mustBe(Object.values(values).join(' or ')));
}

/** A set of fields that refuses any other, and says what may have been meant. */
export function fields<Shape extends z.ZodRawShape>(
  shape: Shape,
  misplaced: ReadonlyMap<string, string> = new Map(),
): z.ZodObject<Shape, z.core.$strict> {
  const names = Object.keys(shape);
  const describe = (key: string): string => {
    const near = nearest(key, names);
    const known = names.length > 0 ? `the fields here are ${names.join(', ')}` : 'there are none here';
    const advice = near ? `did you mean ${near}?` : known;
    return misplaced.get(key) ?? `is not a known field; ${advice}`;
  };
  // Zod has one message for all the unknown keys of an object, so it carries a line for each.
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.slice(0, MAX_ERRORS).map(describe).join('\n')
        : `must be a set of fields (${names.join(', ')})`,
  });
}

/** `whole` is the field to blame when the value itself has the wrong form. */
export function parseFields<Fields>(schema: z.ZodType<Fields>, value: unknown, whole = ''): Fields {
  const result = schema.safeParse(value);
  if (!result.success) throw invalidFields(fieldErrors(result.error, whole).slice(0, MAX_ERRORS));
  return result.data;
}

function fieldErrors({ issues }: z.ZodError, whole: string): FieldError[] {
  return issues.slice(0, MAX_ERRORS).flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys') {
      return [{ field: z.core.toDotPath(issue.path) || whole, message: issue.message }];
    }
    return issue.message.split('\n').map((message, index) => {
      const key = issue.keys[index];
      const name = /^[\w -]{1,40}$/.test(key) ? key : excerpt(key);
      return { field: [z.core.toDotPath(issue.path), name].filter(Boolean).join('.'), message };
    });
  });
}

function nearest(key: string, names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  const typed = key
    .slice(0, 40)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
  const [closest] = names
    .map((name) => ({ name, distance: editDistance(typed, name.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance);
  if (closest.distance <= (typed.length > 3 ? 2 : 1)) return closest.name;
  return typed.length > 2 ? names.find((name) => name.toLowerCase().startsWith(typed)) : undefined;
}

export const SWITCH = z.boolean(mustBe('true or false'));
export const SHARE = numberFrom(0, 1);

/** Every read of an assignment asks for these. */
const knownDefaults = new WeakMap<z.ZodRawShape, object>();

/** The values that `shape` gives to fields that are left out. */
export function defaultsOf(shape: z.ZodRawShape): object {
  const defaults =
    knownDefaults.get(shape) ??
    Object.fromEntries(
      Object.entries(shape).flatMap(([name, field]) =>
        field instanceof z.ZodDefault ? [[name, field.def.defaultValue]] : [],
      ),
    );
  knownDefaults.set(shape, defaults);
  return defaults;
}

/** What a field holds when it is given, or what each of its items does. */
export function innerType(field: z.core.$ZodType): z.core.$ZodType {
  const isWrapper =
    field instanceof z.ZodOptional ||
    field instanceof z.ZodNullable ||
    field instanceof z.ZodDefault ||
    field instanceof z.ZodArray;
  if (field instanceof z.ZodPipe) return innerType(field.in);
  return isWrapper ? innerType(field.unwrap()) : field;
}
