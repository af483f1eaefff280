import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { ROOT } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { POSTGRES_URL, queryPostgres } from '../../support/postgres';

export const describeWithPrivatePostgres = describeWith(
  "GRIDREF_TEST_POSTGRES and PostgreSQL's own programs",
  POSTGRES_URL && (existsSync('/usr/lib/postgresql') || findProgram('initdb')),
);

/** A cluster that a test may stop and start. The script removes it once its input is closed. */
export async function privatePostgres() {
  const script = path.join(ROOT, 'scripts/with-postgres.sh');
  const keeper = spawn(script, ['sh', '-c', 'echo "$GRIDREF_TEST_POSTGRES"; cat'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const [url] = await once(createInterface(keeper.stdout), 'line');
  const [{ bin, data }] = await queryPostgres(
    url,
    "SELECT setting AS bin, current_setting('data_directory') AS data FROM pg_config WHERE name = 'BINDIR'",
  );
  const { uid, gid } = statSync(data);
  const control = (...args: string[]) =>
    promisify(execFile)(path.join(bin, 'pg_ctl'), ['-D', data, '-w', ...args], { uid, gid, cwd: '/' });
  return {
    url,
    stop: (mode: string) => control('-m', mode, 'stop'),
    // Unlike `start`, this takes the options from the last run.
    start: () => control('-l', path.join(data, 'log'), 'restart'),
    async remove() {
      keeper.stdin.end();
      await once(keeper, 'close');
    },
  };
}
