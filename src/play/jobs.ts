import { readAssignment } from '../course/assignments/read';
import { readRoster } from '../course/people/roster/read';
import { moveOf } from '../engine/keys';
import type { GameKind, Position } from '../engine/position';
import type { Report } from '../engine/report';
import { checkAnswers } from '../games/boxed-in/checker/check';
import { readCollection } from '../games/boxed-in/levels/read';
import { writeCollection } from '../games/boxed-in/levels/write';
import { checkRuns } from '../games/chaser/checker/check';
import { hintChaser } from '../games/chaser/player/hint';
import { viewOf } from '../games/chaser/player/view';
import { Chaser } from '../games/chaser/rules/position';
import { RULES } from '../games/index';
import { serveJobs } from '../platform/workers/jobs';
import { boardSvg } from '../render/board';
import { boardPng } from '../render/png';
import { type ReplayOptions, replaySvg } from '../render/replay';

/** A position as plain data. */
export interface Frozen {
  readonly kind: GameKind;
  readonly deal: string;
}

function thaw({ kind, deal }: Frozen): Position {
  return RULES[kind].loadDeal(deal);
}

const jobs = {
  readCollection: (bytes: Uint8Array) => readCollection(bytes),
  writeCollection: (input: Parameters<typeof writeCollection>): string => writeCollection(...input),
  readRoster,
  readAssignment,

  svg: (input: Frozen & { title: string }): string => boardSvg(thaw(input).scene(), input.title),
  png: (input: Frozen): Uint8Array => boardPng(thaw(input).scene()),
  replay: (input: Frozen & ReplayOptions & { line: string }): string =>
    replaySvg(thaw(input), Array.from(input.line, moveOf), input),

  hintChaser: (deal: string) => hintChaser(viewOf(Chaser.loadDeal(deal))),
  checkAnswers: (input: Parameters<typeof checkAnswers>): Report => checkAnswers(...input),
  checkRuns: (input: Parameters<typeof checkRuns>): Report => checkRuns(...input),
};

export type ChoreJobs = typeof jobs;
export const run = serveJobs(jobs);
