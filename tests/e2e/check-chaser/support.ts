import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { planGames } from '../../../src/games/chaser/checker/plan';
import { SETTING_NAMES } from '../../../src/games/chaser/checker/run';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';

export const describeWithCc = describeWith('a C compiler (cc)', findProgram('cc'));
export const PLACEHOLDERS = SETTING_NAMES.map((name) => `{${name}}`);
export const GAMES = planGames(new Set(SETTING_NAMES));

export const sample = (name: string) => path.join(__dirname, 'programs', name);
export const runCheck = (...args: string[]) => gridref(['check', 'chaser', ...args]);

/** The JSON report on a program that is run by `command`. */
export async function check(command: string[], ...options: string[]) {
  const { status, stdout } = await runCheck('--format', 'json', ...options, '--', ...command);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

export function compile(compiler: string, source: string) {
  const program = path.join(scratchDir(), 'chaser');
  execFileSync(compiler, ['-O1', '-o', program, sample(source)]);
  return program;
}

/** The runs of chaser.c with one seed, as if all had begun in the same second. */
export function record(program: string, switches: string[], games = GAMES, seed = 7) {
  return games.map(({ settings, keys }) => {
    const args = [...SETTING_NAMES.map((name) => String(settings[name])), ...switches, `seed=${seed}`];
    const { stdout } = spawnSync(program, args, { input: keys.replace(/./g, '$&\n'), maxBuffer: 2 ** 24 });
    return { settings, keys, transcript: stdout.toString() };
  });
}
