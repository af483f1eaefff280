import { execFileSync, fork, spawn } from 'node:child_process';
import { gridref } from './cli';
import { refusedStarts } from './process-guard';

test.each([
  ['spawn', () => spawn(process.execPath, ['--version'])],
  ['execFileSync', () => execFileSync(process.execPath, ['--version'])],
  ['fork', () => fork('--version')],
  [
    'the module without its prefix',
    () => jest.requireMock('child_process').spawnSync(process.execPath, ['--version']),
  ],
  ['a helper', () => gridref(['--version'])],
])('a test outside tests/e2e cannot start a process through %s', (_how, start) => {
  expect(start).toThrow('belongs in tests/e2e/');
  expect(refusedStarts.splice(0)).toHaveLength(1);
});
