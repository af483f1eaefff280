import type { FaultKind } from '../../../autograder/cases/program';
import { plainHead } from '../../../autograder/reports/plain-text';
import { paragraphs } from '../../../autograder/reports/result';
import { Status } from '../../../engine/position';
import { counted } from '../../../platform/cli/terminal';
import { boardLines } from '../board-text';
import type { Rules } from '../rules';
import { callModule } from './call-module';
import type { TestCase } from './cases';
import type { Failure } from './judge';
import { crop, quoted, showDifference, sideBySide, tidyOutput } from './output';
import { describePlace, movesTo, type Reached } from './reached';

const MAX = { complaint: 2_000, moves: 100, args: 1_000, boardRows: 40, boardColumns: 80 };

/** For the class's summary, which counts equal names. */
const FAULT_NAMES: Readonly<Record<FaultKind, string>> = {
  crash: 'crashes',
  missing: 'lacks a function that works',
  time: 'runs out of time',
  output: 'prints without end',
  input: 'does not stop at the end of its input',
  limit: 'goes over a limit',
};

export function nameFault(id: string, { run }: Failure): string {
  return `${run.fault ? FAULT_NAMES[run.fault.kind] : 'prints a wrong answer'} in ${id}`;
}

/** How each status ends the phrase "a game that is …". */
function statusWords({ module }: Rules): Map<Status, string> {
  const isForTwo = module.players === 2;
  return new Map([
    [Status.Playing, 'in play'],
    [Status.Won, isForTwo ? 'won by player 1' : 'won'],
    [Status.Lost, isForTwo ? 'won by player 2' : 'lost'],
    [Status.Draw, 'drawn'],
  ]);
}

export function describePass(rules: Rules, cases: readonly TestCase[]): string {
  const counts = [...statusWords(rules)].flatMap(([status, words]) => {
    const { length } = cases.filter(({ reached }) => reached.status === status);
    return length === 0 ? [] : `${words} (${length})`;
  });
  const sorts = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(counts);
  return `It passed ${counted(cases.length, 'case')}, made from games that were ${sorts}.`;
}

/** What went wrong, and then the case: where it comes from, its input, and what came of it. */
export function explainFailure(rules: Rules, failure: Failure): string {
  const { testCase, run } = failure;
  // A function that is missing fails every case that reaches it, so there is nothing to learn from this one.
  if (run.fault?.kind === 'missing') return run.fault.message;
  const [verdict, ...outputs] = describeRun(failure);
  const endedBadly = run.exitCode !== 0;
  return paragraphs(
    verdict,
    showPosition(rules, testCase.reached),
    showInput(testCase),
    ...outputs,
    endedBadly && !run.fault ? `It ended with exit status ${String(run.exitCode)}.` : '',
    endedBadly ? headed('On standard error, it printed:', run.stderr) : '',
  );
}

function describeRun({ testCase: { stdout = '' }, run, complaint }: Failure): string[] {
  if (run.fault) {
    return [
      run.fault.message,
      headed('The expected output:', stdout),
      headed('Until then, it had printed:', run.stdout),
    ];
  }
  if (complaint !== undefined) {
    return [
      `The output is wrong. ${plainHead(complaint, MAX.complaint)}`,
      headed('It printed:', run.stdout) || 'It printed nothing.',
    ];
  }
  const { sentence, picture } = showDifference(stdout, tidyOutput(run.stdout));
  return [`The output is wrong. ${sentence}`, `The output:\n${picture}`];
}

function headed(heading: string, text: string): string {
  return text.trim() === '' ? '' : `${heading}\n${quoted(text)}`;
}

function showPosition(rules: Rules, reached: Reached): string {
  const board = (title: string, state: string): string[] => {
    const draw = (): string[] => boardLines(rules.layout(state, rules.module.players === 2 ? 1 : undefined));
    const lines = callModule('scene', draw, () => describePlace(reached));
    const shown = lines.slice(0, MAX.boardRows).map((line) => crop(line, MAX.boardColumns));
    return [title, ...shown, ...(lines.length > shown.length ? ['…'] : [])];
  };
  const moves = movesTo(reached);
  const boards = [
    board('at the start', reached.start),
    ...(reached.last ? [board(`after ${counted(moves.length, 'move')}`, reached.state)] : []),
  ];
  const heading = moves.length > MAX.moves ? `The last ${MAX.moves} moves` : 'The moves';
  return paragraphs(
    `This is the smallest case that fails. gridref made it from a game of its own, which is ${statusWords(rules).get(reached.status) ?? ''}:\n${sideBySide(boards)}`,
    reached.last ? `${heading}: ${moves.slice(-MAX.moves).join(', ')}` : '',
  );
}

function showInput({ args, stdin }: TestCase): string {
  const words = args.map((arg) => (/^[\w.,:+=/-]+$/.test(arg) ? arg : JSON.stringify(arg)));
  return paragraphs(
    args.length > 0 ? `The arguments: ${crop(words.join(' '), MAX.args)}` : '',
    headed('The input:', stdin),
  );
}
