import { z } from 'zod';
import { StaffFault } from '../../../autograder/verdict';
import { openRng } from '../../../engine/random';
import { invalid, isModuleFault, messageOf } from '../../../platform/errors';
import { fields, mustBe, parseFields } from '../../../platform/schema';
import { excerpt } from '../../../platform/text/excerpt';
import { isPlainObject, show } from '../answers';
import type { Check } from '../module';
import { randomFrom, type Rules } from '../rules';
import type { Settings } from '../settings';
import { callModule, refusePromise } from './call-module';
import { tidyOutput } from './output';
import { Playouts } from './playouts';
import { describePlace, gameOf, type Reached } from './reached';
import { shapeOf, spread } from './spread';

export type Checks = Readonly<Record<string, Check<unknown, Settings>>>;

/** One run of a program, and the position that it was made from. */
export interface TestCase {
  readonly args: readonly string[];
  readonly stdin: string;
  /** What it must print, tidied, if the part's `case` says. */
  readonly stdout?: string;
  readonly reached: Reached;
}

const DEFAULT_COUNT = 500;
/** More cases are made than are kept, so that those with a rare output can be preferred. */
const SPARE = { times: 3, atLeast: 1_000 };
/** Play ends when a batch adds less than this share to a part's cases. */
const LEAST_GAIN = 0.01;
const BATCHES = { withNoCase: 3, atMost: 20, morePerCase: 0.005 };
const GUARD_SHARED_MS = 200;
const MAX_LENGTH = { text: 1_000_000, args: 30_000 };

const TEXT = z.string(mustBe('text')).max(MAX_LENGTH.text, 'is larger than 1 MB');
const CASE = fields({
  args: z
    .array(TEXT.regex(/^[^\0]*$/, 'holds a NUL character'), mustBe("a list of texts, such as ['6', '7']"))
    .refine((args) => args.join(' ').length <= MAX_LENGTH.args, 'is too long for a command; use stdin')
    .default([]),
  stdin: TEXT.default(''),
  stdout: TEXT.optional(),
});

export function checksOf({ module: { kind, checks = {} } }: Rules): Checks {
  if (Object.keys(checks).length > 0) return checks;
  throw invalid('--game', `the module of ${kind} has no checks. See docs/teachers/new-checks.md.`);
}

/** The cases of each of the parts `ids`, smallest first. They depend only on the module and the part. */
export function makeCases(rules: Rules, ids: Iterable<string>): Map<string, TestCase[]> {
  const shared = new Map<string, Playouts>();
  const cases = new Map<string, TestCase[]>();
  for (const id of ids) {
    const settings = settingsOf(rules, id);
    const key = JSON.stringify(settings);
    const playouts = shared.get(key) ?? new Playouts(rules, settings);
    shared.set(key, playouts);
    cases.set(id, casesOf(rules, id, playouts));
  }
  return cases;
}

/** `count` of a part's cases, spread as they all are, and smallest first. */
export function chooseCases(cases: readonly TestCase[], count: number): TestCase[] {
  const shape = ({ args, stdin, stdout }: TestCase): string => shapeOf(stdout ?? args.join(' ') + stdin);
  const chosen = spread(cases, ({ reached }) => reached, [shape]).slice(0, count);
  const sizeOf = ({ args, stdin }: TestCase): number => args.join(' ').length + stdin.length;
  return chosen.sort(
    (a, b) =>
      sizeOf(a) - sizeOf(b) ||
      a.reached.turn - b.reached.turn ||
      a.reached.state.length - b.reached.state.length,
  );
}

function settingsOf(rules: Rules, id: string): Settings[] {
  const { settings = [] } = checksOf(rules)[id];
  return (settings.length > 0 ? settings : [{}]).map((given, index) => {
    const read = (): Settings => {
      try {
        return rules.readSettings(given);
      } catch (error) {
        throw isModuleFault(error)
          ? error
          : new StaffFault(`checks.${id}.settings[${index}]: ${messageOf(error)}`);
      }
    };
    return callModule('checkSettings', read, () => `It was given ${show(given)}.`);
  });
}

function casesOf(rules: Rules, id: string, playouts: Playouts): TestCase[] {
  const check = checksOf(rules)[id];
  const { count = DEFAULT_COUNT } = check;
  const member = `checks.${id}.case`;
  const chance = openRng({ seed: 1 });
  const found = new Map<string, TestCase>();
  const wanted = Math.max(SPARE.times * count, SPARE.atLeast);

  const offer = (reached: Reached): void => {
    const made = rules.call(member, () => readCase(check.case(gameOf(reached), randomFrom(chance)), reached));
    if (!made) return;
    const input = JSON.stringify([made.args, made.stdin]);
    const twin = found.get(input);
    if (twin && check.judge === undefined) requireSameAnswer(member, twin, made);
    if (!twin || reached.turn < twin.reached.turn) found.set(input, made);
  };

  for (let batch = 0; found.size < count && batch < BATCHES.atMost + BATCHES.morePerCase * count; batch++) {
    const before = found.size;
    offerEach(member, playouts.batch(batch), offer, () => found.size >= wanted);
    const mayGiveUp = found.size > 0 || batch + 1 >= BATCHES.withNoCase;
    if (mayGiveUp && found.size - before <= LEAST_GAIN * before) break;
  }
  if (found.size === 0) {
    throw new StaffFault(
      `The part ${id} has no cases, as ${member} gave null for every position of random play.`,
    );
  }
  return chooseCases([...found.values()], count);
}

/** A guard against an endless loop costs more than most calls do, so quick calls share one. That changes no case. */
function offerEach(
  member: string,
  queue: readonly Reached[],
  offer: (reached: Reached) => void,
  hasEnough: () => boolean,
): void {
  let next = 0;
  const goesOn = (): boolean => next < queue.length && !hasEnough();
  const offerSome = (): void => {
    for (const end = performance.now() + GUARD_SHARED_MS; goesOn() && performance.now() < end; next++) {
      offer(queue[next]);
    }
  };
  while (goesOn()) callModule(member, offerSome, () => describePlace(queue[next]));
}

function readCase(answer: unknown, reached: Reached): TestCase | undefined {
  refusePromise(answer);
  if (answer === null || answer === undefined) return undefined;
  if (!isPlainObject(answer)) {
    throw new Error(`it returned ${show(answer)}; it must return { args, stdin, stdout }, or null`);
  }
  const { args, stdin, stdout } = parseFields(CASE, answer);
  return { args, stdin, stdout: stdout === undefined ? undefined : tidyOutput(stdout), reached };
}

/** No program could pass both. */
function requireSameAnswer(member: string, one: TestCase, other: TestCase): void {
  if (one.stdout === undefined || other.stdout === undefined || one.stdout === other.stdout) return;
  throw new StaffFault(
    `${member} expects two different outputs for the same input, so the input leaves something out.`,
    `For ${excerpt([...one.args, one.stdin].join(' ').trim())}, it expects ${excerpt(one.stdout)} and also ${excerpt(other.stdout)}.`,
  );
}
