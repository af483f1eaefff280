import type { Confinement } from '../../platform/process/confinement';
import { plainHead } from '../reports/plain-text';
import { NotMarked } from '../verdict';

/** What to build. */
export interface BuildJob {
  /** The hand-in: a file, folder or archive. */
  readonly source: string;
  /** The path of a teacher's file with a main program. Left out, the hand-in's own main runs. */
  readonly driver?: string;
  /** Whether a solution vouches for the driver, so that an error which it shares with a hand-in is the hand-in's. */
  readonly hasSolution?: boolean;
  /** Real paths, of files or folders. They may lie in `source`, but are no part of the hand-in. */
  readonly staffFiles?: readonly string[];
  /** A folder of the files that the course gave out. The hand-in is lent those that it lacks. */
  readonly support?: string;
  readonly confinement: Confinement;
  /** For building and running together, on the clock of `performance.now`. To reach it throws NotMarked. */
  readonly deadline: number;
}

export type { Built } from '../c/build-folder';

const MAX_ERRORS_LENGTH = 3_000;

/** What the author of a program is told of a compiler's `output`. Its first errors matter most. */
export function notCompiled(output: string): string {
  return `It did not compile.\n\n${plainHead(output, MAX_ERRORS_LENGTH)}`;
}

/** A driver that would fail with any hand-in. */
export class BrokenDriver extends NotMarked {}

/** What a build makes. */
export interface Executable {
  /** It lies in a scratch folder, and each case runs in a copy of that. */
  readonly cwd: string;
  /** A case's arguments go after it. */
  readonly command: readonly string[];
  /** With GRIDREF_LOOP set, it is a `Loop`. */
  readonly hasOwnLoop?: boolean;
  /** Sentences for the student, such as that a file was used under another name. */
  readonly remarks?: readonly string[];
  /** Sentences for the staff, such as that the program may be in another file. */
  readonly doubts?: readonly string[];
  /** Reads the standard error of a failed run. If that reached a function that is missing or broken, it says which. */
  readonly findMissing?: (stderr: string) => string | undefined;
  /** Reads it for a `doubt`. */
  readonly findDoubt?: (stderr: string) => string | undefined;
}

export interface Case {
  readonly args?: readonly string[];
  readonly stdin?: string;
  /** It gets another clock and seed than it had the first time. */
  readonly isRepeat?: boolean;
}

/** Why a run did not end by itself. `input` is a loop or flood that began when the input ran out. */
export type FaultKind = 'crash' | 'missing' | 'time' | 'output' | 'input' | 'limit';

export interface Fault {
  readonly kind: FaultKind;
  /** Whole sentences for the student, such as "It crashed with a segmentation fault." */
  readonly message: string;
}

/** One case's run. Nothing in it depends on the machine's load. */
export interface Run {
  /** Empty if it was stopped at a limit on time or memory. */
  readonly stdout: string;
  /** A few lines, as plain text with no temporary paths. */
  readonly stderr: string;
  /** Left out if the program ended by itself, with whatever status. An uncaught exception is a crash. */
  readonly fault?: Fault;
  /** A sentence for the staff, if the fault may not be the student's. */
  readonly doubt?: string;
  /** Null if it was stopped, or ended by a signal. */
  readonly exitCode: number | null;
}

export interface Program {
  readonly remarks: readonly string[];
  readonly doubts: readonly string[];
  /**
   * Runs each case afresh, in order, for as long as `onRun` returns true.
   * Several calls may be under way at once. It throws if the machine, and not the program, decided a run.
   */
  readonly run: (cases: Iterable<Case>, onRun: (run: Run, index: number) => boolean) => Promise<void>;
}
