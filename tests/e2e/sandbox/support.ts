import { spawnSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CLI } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWithSandbox } from '../../support/needs';
import { grade, type Setup } from '../grade/support';

const NOBODY = 65_534;

/** Root builds a sandbox in another way than other users do, so as root the tests run in both ways. */
export function describeSandboxes(title: string, body: (sandboxed: typeof grade) => void) {
  const canSwitch =
    spawnSync(process.execPath, [CLI, '--version'], { uid: NOBODY, gid: NOBODY }).status === 0;
  for (const uid of canSwitch ? [undefined, NOBODY] : [undefined]) {
    describeWithSandbox(uid === undefined ? title : `${title}, without root`, () =>
      body(({ flags = [], ...setup }: Setup) => grade({ ...setup, uid, flags: ['--sandbox', ...flags] })),
    );
  }
}

/** The program's output, as a text report quotes it. */
export function printed(report: string) {
  return [...report.matchAll(/^ {2}\| (.*)$/gm)].map(([, line]) => line).join('\n');
}

/** A folder that any user may read and write, so that only the sandbox can be what keeps a program out. */
export function openFolder() {
  const folder = scratchDir();
  chmodSync(folder, 0o777);
  writeFileSync(path.join(folder, 'notes.txt'), 'private', { mode: 0o666 });
  return folder;
}
