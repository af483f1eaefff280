import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { invalid, type Refusal } from '../../errors';
import { isWithin, packagePath } from '../../paths';
import { type Confinement, findUser, type RunAs } from '../confinement';
import { runProcess } from '../run-process';
import { withScratchFolder } from '../scratch';
import type { SandboxLimits } from './limits';
import { readOnlyMounts } from './mounts';

export interface SandboxRequest {
  readonly user?: RunAs;
  /** Further folders to show, read-only. */
  readonly readable: readonly string[];
  /** The staff's own files and folders. They need not exist. */
  readonly hidden: readonly string[];
  readonly limits: SandboxLimits;
}

const PROBE_MS = 30_000;
const ADVICE = `It needs Linux, bubblewrap 0.8 or later (apt install bubblewrap), and user namespaces.
On Ubuntu 24.04, an administrator must allow "userns" for /usr/bin/bwrap in an AppArmor profile.
It cannot run in an ordinary Docker container; use --user there. See docs/teachers/sandbox.md.`;

/** Sets up a sandbox, and runs a program in it to make sure that this machine allows that. */
export async function openSandbox(request: SandboxRequest): Promise<Confinement> {
  const bubblewrap = onPath('bwrap').at(0);
  if (bubblewrap === undefined) throw cannotBeHad('bwrap is not installed');
  // The kernel does not limit root's processes, and root owns the system's files.
  const isRoot = process.getuid?.() === 0;
  const user = isRoot ? (request.user ?? findUser('nobody')) : undefined;
  if (user?.uid === 0) throw invalid('--user', 'a sandbox runs nothing as root');

  const hidden = realPaths([...request.hidden, ...copiesOfGridref()]);
  const mounts = readOnlyMounts([bubblewrap, ...request.readable.map(checkReadable)], hidden);
  const confinement = { user, sandbox: { bubblewrap, mounts, hidden, limits: request.limits } };
  const { exitCode, startError, stderr } = await withScratchFolder(confinement, (cwd) =>
    runProcess({ command: ['true'], cwd, confinement, timeLimitMs: PROBE_MS }),
  );
  if (exitCode !== 0) throw cannotBeHad(startError ?? (stderr.trim().split('\n')[0] || 'a trial run failed'));
  return confinement;
}

function cannotBeHad(cause: string): Refusal {
  return invalid('--sandbox', `cannot be had here (${cause}).\n${ADVICE}`);
}

function checkReadable(folder: string): string {
  if (!existsSync(folder)) throw invalid('--sandbox-read', `there is no ${folder}`);
  if (isWithin(realpathSync(folder), realpathSync(tmpdir()))) {
    throw invalid(
      '--sandbox-read',
      `${folder} would show other submissions, which are copied to ${tmpdir()}`,
    );
  }
  return path.resolve(folder);
}

/** This copy, and any that npm has installed for everyone. A checkout's examples stay, so that they can be tried. */
function copiesOfGridref(): string[] {
  const prefixes = ['/usr', '/usr/local', path.join(process.execPath, '..', '..')];
  const installed = [
    ...prefixes.map((prefix) => path.join(prefix, 'lib', 'node_modules', 'gridref')),
    ...onPath('gridref')
      .filter((file) => file.endsWith(path.join('dist', 'app', 'main.js')))
      .map((file) => path.join(file, '..', '..', '..')),
  ];
  const own = ['dist', 'src', 'tests', 'assets', 'node_modules', '.git'].map((name) => packagePath(name));
  const isCheckout = (folder: string): boolean => isWithin(folder, process.cwd());
  return [...own, ...realPaths([packagePath(), ...installed]).filter((folder) => !isCheckout(folder))];
}

function onPath(program: string): string[] {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return realPaths(folders.map((folder) => path.join(folder, program)));
}

function realPaths(places: readonly string[]): string[] {
  return places.filter((place) => existsSync(place)).map((place) => realpathSync(place));
}
