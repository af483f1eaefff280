import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { invalid, messageOf, type Refusal } from '../../errors';
import { isWithin, packagePath, realPaths } from '../../paths';
import { findOnPath } from '../../search-path';
import { type Confinement, findUser, type RunAs } from '../confinement';
import { runProcess } from '../run-process';
import { withScratchFolder } from '../scratch';
import type { SandboxLimits } from './limits';
import type { Listener } from './listener';
import { readOnlyMounts } from './mounts';
import { findToolchains } from './toolchains';

export interface SandboxRequest {
  readonly user?: RunAs;
  /** Further folders to show, read-only. */
  readonly readable: readonly string[];
  /** Compilers and runtimes to show, wherever the PATH says that they are installed. */
  readonly programs?: readonly string[];
  /** The staff's own files and folders. They need not exist. */
  readonly hidden: readonly string[];
  readonly limits: SandboxLimits;
}

const PROBE_MS = 30_000;
/** Any would do, as the sandbox has a network of its own. */
const PROBE_PORT = 3000;
const ADVICE = {
  machine: `It needs Linux, bubblewrap 0.8 or later (apt install bubblewrap), and user namespaces.
On Ubuntu 24.04, an administrator must allow "userns" for /usr/bin/bwrap in an AppArmor profile.
It cannot run in an ordinary Docker container; use --user there. See docs/teachers/sandbox.md.`,
  version: `This bubblewrap is older than 0.8, as on RHEL 9 and Ubuntu 22.04, so it cannot keep all of the limits.
Install a newer one for yourself, which needs no administrator, and put it first on your PATH:
  conda create --prefix ~/bubblewrap --channel conda-forge bubblewrap
  export PATH=~/bubblewrap/bin:$PATH
See docs/teachers/sandbox.md for a way without conda.`,
  node: `Node does not start inside it. Let in the folder that holds its libraries with --sandbox-read.`,
};

/** Sets up a sandbox, and runs a program in it to make sure that this machine allows that. */
export async function openSandbox(request: SandboxRequest): Promise<Confinement> {
  const bubblewrap = onPath('bwrap').at(0);
  if (bubblewrap === undefined) throw cannotBeHad('bwrap is not installed.');
  // The kernel does not limit root's processes, and root owns the system's files.
  const isRoot = process.getuid?.() === 0;
  const user = isRoot ? (request.user ?? findUser('nobody')) : undefined;
  if (user?.uid === 0) throw invalid('--user', 'a sandbox runs nothing as root');

  const readable = request.readable.map(checkReadable);
  const tools = await findToolchains([bubblewrap, process.execPath, ...(request.programs ?? [])]);
  const hidden = realPaths([...request.hidden, ...copiesOfGridref(tools.places)]);
  const mounts = [
    ...readOnlyMounts([...tools.places, ...readable], hidden),
    ...Object.entries(tools.environment).flatMap((setting) => ['--setenv', ...setting]),
  ];
  const confinement = { user, sandbox: { bubblewrap, mounts, hidden, limits: request.limits } };
  const fault = await probe(confinement).catch(messageOf);
  if (fault !== undefined) throw cannotBeHad(fault);
  return confinement;
}

/** Takes every step that a client's run does, and says what went wrong. */
async function probe(confinement: Confinement): Promise<string | undefined> {
  const listener: Listener = {
    port: PROBE_PORT,
    serve: (socket) => new Promise((resolve) => socket.close(() => resolve())),
  };
  const { exitCode, startError, stderr } = await withScratchFolder(confinement, (cwd) =>
    runProcess({ command: ['true'], cwd, confinement, listener, timeLimitMs: PROBE_MS }),
  );
  return exitCode === 0 ? undefined : (startError ?? (stderr.trim().split('\n')[0] || 'A trial run failed.'));
}

function cannotBeHad(cause: string): Refusal {
  const advice = /unknown option/i.test(cause)
    ? ADVICE.version
    : cause.includes('gridref-listener')
      ? ADVICE.node
      : ADVICE.machine;
  return invalid('--sandbox', `cannot be had here. ${cause}\n${advice}`);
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
function copiesOfGridref(shown: readonly string[]): string[] {
  const prefixes = [
    '/usr',
    '/usr/local',
    path.join(process.execPath, '..', '..'),
    ...shown.map((place) => path.dirname(place)),
  ];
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
  return realPaths(findOnPath(program));
}
