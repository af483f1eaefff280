// Jest runs this before every test file. Only tests in tests/e2e/ may start a process, such as a browser.
import path from 'node:path';

const STARTERS = ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork'];
const E2E = path.join(__dirname, '..', 'e2e', path.sep);

/** Kept, so that a test fails even if the code that it calls catches the error. */
export const refusedStarts: string[] = [];

function refuse(program: string) {
  refusedStarts.push(program);
  throw new Error(`This test starts a process (${program}), so it belongs in tests/e2e/.`);
}

if (!expect.getState().testPath.startsWith(E2E)) {
  const guarded = {
    ...jest.requireActual('node:child_process'),
    ...Object.fromEntries(STARTERS.map((name) => [name, refuse])),
  };
  for (const name of ['child_process', 'node:child_process']) jest.doMock(name, () => guarded);
  afterAll(() => expect(refusedStarts).toEqual([]));
}
