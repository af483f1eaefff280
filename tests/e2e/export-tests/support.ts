import { spawnSync } from 'node:child_process';
import path from 'node:path';

/** Runs the exported script as a student does, and gives its verdict on each part. */
export function runScript(tests: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync('python3', [path.join(tests, 'run_tests.py'), ...args], {
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  const verdicts = Array.from(stdout.matchAll(/^(PASS|FAIL|RAN) +([^:]+):/gm), ([, verdict, id]) => [
    id,
    verdict,
  ]);
  return { status, stdout, verdicts: Object.fromEntries(verdicts) };
}
