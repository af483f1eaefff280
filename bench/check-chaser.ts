// npx tsx bench/check-chaser.ts [RIGHT_CHECKS=1000] [CHECKS_PER_FAULT=5]
// How often `check chaser` fails a right program, how often it catches each fault, and how long it takes.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { moveOf } from '../dist/engine/keys';
import { Status } from '../dist/engine/position';
import { type ChaserRun, checkRuns } from '../dist/games/chaser/checker/check';
import { planGames, type PlannedGame } from '../dist/games/chaser/checker/plan';
import { SETTING_NAMES } from '../dist/games/chaser/checker/run';
import { dealChaser } from '../dist/games/chaser/rules/deal';
import { TargetMovement } from '../dist/games/chaser/rules/turn';
import { table } from '../dist/platform/cli/terminal';

const [rightChecks = 1_000, checksPerFault = 5] = process.argv.slice(2).map(Number);
const PROGRAMS = path.join(__dirname, '../tests/e2e/check-chaser/programs');
const CLI = path.join(__dirname, '../dist/app/main.js');
const GAMES = planGames(new Set(SETTING_NAMES));

function failedParts(runs: ChaserRun[]): string[] {
  return checkRuns(runs).parts.flatMap(({ id, passed }) => (passed ? [] : [id]));
}

function simulate({ settings, keys }: PlannedGame, targetMovement: TargetMovement, seed: number): ChaserRun {
  let position = dealChaser({ ...settings, targetMovement }, { seed });
  let transcript = position.text();
  for (const key of keys) {
    if (position.status !== Status.Playing) break;
    position = position.step(moveOf(key)).position;
    transcript += `Move: ${position.text()}`;
  }
  return { settings, keys, transcript };
}

/** All games of a check share one seed, as they do in a program that is seeded by the clock. */
function falseAlarms(): string {
  const rows = Object.values(TargetMovement).map((movement, reading) => {
    const checks = Math.ceil(rightChecks / 2);
    let alarms = 0;
    for (let check = 0; check < checks; check++) {
      const runs = GAMES.map((game) => simulate(game, movement, 2 * check + reading));
      if (failedParts(runs).length > 0) alarms++;
    }
    return [movement, checks, alarms];
  });
  return table(['right program', 'checks', 'false alarms'], rows);
}

function record(program: string, switches: string, seed: number): ChaserRun[] {
  return GAMES.map(({ settings, keys }) => {
    const args = [
      ...SETTING_NAMES.map((name) => String(settings[name])),
      ...switches.split(' '),
      `seed=${seed}`,
    ];
    const { stdout } = spawnSync(program, args, { input: keys.replace(/./g, '$&\n'), encoding: 'utf8' });
    return { settings, keys, transcript: stdout };
  });
}

function detection(program: string): string {
  const listed: unknown = JSON.parse(readFileSync(path.join(PROGRAMS, 'faults.json'), 'utf8'));
  const faults = z.record(z.string(), z.record(z.string(), z.string())).parse(listed);
  const rows = Object.entries(faults).flatMap(([part, ofPart]) =>
    Object.keys(ofPart).map((switches) => {
      const results = Array.from({ length: checksPerFault }, (_, check) =>
        failedParts(record(program, switches, check + 1)),
      );
      const caught = results.filter((failed) => failed.includes(part)).length;
      const alsoFailed = results.filter((failed) => failed.some((id) => id !== part)).length;
      return [switches, part, checksPerFault, caught, alsoFailed];
    }),
  );
  return table(['fault', 'part', 'checks', 'caught', 'cost another part'], rows);
}

function timings(program: string): string {
  const cases = [
    ['right', []],
    ['right, calls system("clear")', ['system-clear']],
    ['right, takes a second to start', ['start-ms=1000']],
    ['hangs before its first key', ['hang']],
    ['hangs after each game', ['hang-at-end']],
    ['prints without end', ['no-quit', 'loop-at-eof']],
  ] as const;
  const rows = cases.map(([name, switches]) => {
    const command = [program, ...SETTING_NAMES.map((setting) => `{${setting}}`), ...switches];
    const startedAt = performance.now();
    const report = execFileSync(process.execPath, [
      CLI,
      'check',
      'chaser',
      '--format',
      'json',
      '--',
      ...command,
    ]);
    const seconds = Math.round((performance.now() - startedAt) / 10) / 100;
    return [name, seconds, z.object({ score: z.number() }).parse(JSON.parse(report.toString())).score];
  });
  return table(['program', 'seconds', 'score'], rows);
}

const scratch = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
try {
  const program = path.join(scratch, 'chaser');
  execFileSync('cc', ['-O2', '-o', program, path.join(PROGRAMS, 'chaser.c')]);
  console.log(timings(program));
  console.log(falseAlarms());
  console.log(detection(program));
} finally {
  rmSync(scratch, { recursive: true });
}
