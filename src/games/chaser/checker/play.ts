import type { Confinement } from '../../../platform/process/confinement';
import { type ProcessResult, runProcess } from '../../../platform/process/run-process';
import type { PlannedGame } from './plan';
import { SETTING_NAMES, type SettingName, type LocalRun } from './run';

/** A student's program, and how to run it. */
export interface Program {
  /** With placeholders such as `{rows}`. */
  readonly command: readonly string[];
  readonly cwd: string;
  readonly confinement?: Confinement;
  /** For all of its games. */
  readonly timeLimitMs: number;
}

export interface Played {
  readonly run: LocalRun;
  readonly result: ProcessResult;
  readonly ms: number;
}

/** Room for the long game with a colour code on every cell. */
const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;

export function settingsTaken(command: readonly string[]): Set<SettingName> {
  return new Set(SETTING_NAMES.filter((name) => command.some((word) => word.includes(`{${name}}`))));
}

export async function play(
  program: Program,
  { settings, keys }: PlannedGame,
  timeLimitMs: number,
): Promise<Played> {
  const fill = (word: string): string =>
    SETTING_NAMES.reduce((text, name) => text.replaceAll(`{${name}}`, String(settings[name])), word);
  const startedAt = performance.now();
  const result = await runProcess({
    command: program.command.map(fill),
    cwd: program.cwd,
    confinement: program.confinement,
    input: keys.replace(/./g, '$&\n'),
    timeLimitMs,
    maxOutputBytes: MAX_OUTPUT_BYTES,
    stopWhenFull: true,
  });
  const run: LocalRun = {
    transcript: result.stdout,
    keys,
    settings,
    failure: failureOf(result, timeLimitMs),
  };
  return { run, result, ms: performance.now() - startedAt };
}

function failureOf(
  { startError, truncated, timedOut, signal, limit }: ProcessResult,
  timeLimitMs: number,
): string | undefined {
  if (startError !== undefined) return `could not be started: ${startError}`;
  if (limit !== undefined) return `was stopped at ${limit}`;
  if (truncated) return 'printed without end, and was stopped';
  if (timedOut) {
    return `was still running after ${Number((timeLimitMs / 1000).toFixed(1))} s, and was stopped`;
  }
  return signal === null ? undefined : `crashed (${signal})`;
}

export function hadToBeStopped({ result }: Played): boolean {
  return result.timedOut || result.truncated || result.limit !== undefined;
}
