import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { digest } from '../../../src/platform/ids';
import { cleanEnv, CLI, gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';

/** The long run is `GRIDREF_KILL_ROUNDS=200 npx jest tests/e2e/course/token-kills`. */
const ROUNDS = Number(process.env.GRIDREF_KILL_ROUNDS ?? 3);

const COMMANDS = [
  'roster import roster.csv',
  'token replace --all',
  'token replace --unused',
  'token replace s0-0@example.edu',
  'token add-staff Colleague',
];
const SIGNALS = ['SIGKILL', 'SIGKILL', 'SIGINT', 'SIGTERM'] as const;
/** A kill comes as soon as the test sees one of these, which are the two ends of the step that must not be split. */
const MOMENTS = ['commit', 'commit', 'write'];

test(
  `${ROUNDS} kills of the commands that issue tokens leave none in force that was not written`,
  async () => {
    const cwd = scratchDir();
    const writeRoster = (round: number) => {
      const rows = Array.from(
        { length: 10 },
        (_, index) => `Student ${index},s${round}-${index}@example.edu`,
      );
      fs.writeFileSync(path.join(cwd, 'roster.csv'), ['Name,Email', ...rows].join('\n'));
    };
    const tokenFiles = () => fs.readdirSync(cwd).filter((name) => name.startsWith('tokens'));
    const sizeOf = (name: string) => fs.statSync(path.join(cwd, name), { throwIfNoEntry: false })?.size ?? 0;
    writeRoster(0);
    await gridref(COMMANDS[0].split(' '), { cwd });
    const db = new Sqlite(path.join(cwd, 'data/gridref.db'), { readonly: true });
    const changes = db.prepare('SELECT COUNT(*) FROM audit').pluck();
    const inForce = db.prepare('SELECT token_hash FROM people WHERE token_hash IS NOT NULL').pluck();

    let killed = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const [command, signal, moment] = [COMMANDS, SIGNALS, MOMENTS].map((each) => each[round % each.length]);
      writeRoster(round + 1);
      const [changesBefore, filesBefore] = [changes.get(), tokenFiles()];
      const stdout = command.includes('@') || command.includes('staff') ? `tokens-printed-${round}` : 'log';
      const descriptor = fs.openSync(path.join(cwd, stdout), 'w');
      const child = spawn(process.execPath, [CLI, ...command.split(' ')], {
        cwd,
        env: cleanEnv(),
        stdio: ['ignore', descriptor, 'ignore'],
      });
      fs.closeSync(descriptor);
      const ended = once(child, 'exit');
      const hasCome = () =>
        moment === 'commit'
          ? changes.get() !== changesBefore
          : tokenFiles().some((name) => !filesBefore.includes(name) && sizeOf(name) > 0);
      while (child.exitCode === null && !hasCome()) await sleep(1);
      child.kill(signal as NodeJS.Signals);
      const [status] = await ended;
      expect(status ?? 0).toBe(0);
      if (status === null) killed++;

      const text = tokenFiles().map((name) => fs.readFileSync(path.join(cwd, name), 'utf8'));
      const written = new Set((text.join('\n').match(/gr_[\w-]+/g) ?? []).map((token) => digest(token)));
      const lost = inForce.all().filter((hash: string) => !written.has(hash)).length;
      expect({ command, signal, moment, lost }).toEqual({ command, signal, moment, lost: 0 });
    }
    db.close();
    expect(killed).toBeGreaterThan(0);
  },
  120_000 + 10_000 * ROUNDS,
);
