import { constants } from 'node:os';
import path from 'node:path';
import { scratchFolderOf } from '../scratch';
import type { StartOptions } from '../start-process';
import type { RunAs } from '../users';
import { MEGABYTE, prlimitPrefix } from './limits';
import { listenerPrefix } from './listener';
import { bind } from './mounts';
import type { Sandbox } from './sandbox';

export const SANDBOX_ENVIRONMENT = { HOME: '/tmp', TMPDIR: '/tmp', TEMP: '/tmp', TMP: '/tmp' };

const NAMESPACES = [
  '--unshare-pid',
  '--unshare-net',
  '--unshare-ipc',
  '--unshare-uts',
  '--unshare-cgroup-try',
];
/** The kernel counts processes in each user namespace, so one sandbox cannot use up another's. */
const OWN_USERS = ['--unshare-user', '--disable-userns'];

/** The words that go before a command to run it in the sandbox. */
export function sandboxPrefix(sandbox: Sandbox, user: RunAs | undefined, options: StartOptions): string[] {
  const { bubblewrap, mounts, limits } = sandbox;
  const { cwd, cpuLimitSeconds, listener } = options;
  const temporary = ['--perms', '1777', '--size', String(limits.temporaryMegabytes * MEGABYTE), '--tmpfs'];
  return [
    bubblewrap,
    ...NAMESPACES,
    ...['--die-with-parent', '--new-session', '--proc', '/proc', '--dev', '/dev'],
    ...[...temporary, '/tmp', ...temporary, '/dev/shm'],
    ...mounts,
    ...scratchMounts(options),
    ...['--remount-ro', '/dev', '--remount-ro', '/'],
    ...(user ? switchTo(user, bubblewrap) : []),
    ...[...OWN_USERS, '--chdir', cwd, '--'],
    ...(listener ? listenerPrefix(listener) : []),
    ...prlimitPrefix(limits, cpuLimitSeconds),
  ];
}

function scratchMounts({ cwd, command }: StartOptions): string[] {
  const own = scratchFolderOf(cwd)?.path;
  if (own === undefined) throw new Error(`A sandbox may write only in a scratch folder, and ${cwd} is none.`);
  const built = scratchFolderOf(path.resolve(cwd, command[0]))?.path ?? own;
  return [...bind('--bind', own), ...(built === own ? [] : bind('--ro-bind', built))];
}

/** Root builds the sandbox, since the user may not reach the folders let in. A second bubblewrap finishes it. */
function switchTo({ uid, gid }: RunAs, bubblewrap: string): string[] {
  return [
    ...['--chdir', '/', '--cap-drop', 'ALL', '--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID', '--'],
    ...['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups', '--inh-caps=-all', '--'],
    ...[bubblewrap, '--dev-bind', '/', '/'],
  ];
}

const FATAL_SIGNALS: readonly NodeJS.Signals[] = [
  ...(['SIGSEGV', 'SIGABRT', 'SIGFPE', 'SIGBUS', 'SIGILL', 'SIGTRAP', 'SIGSYS'] as const),
  ...(['SIGKILL', 'SIGTERM', 'SIGPIPE', 'SIGALRM', 'SIGXCPU', 'SIGXFSZ'] as const),
];

/** Like a shell, bubblewrap exits with 128 plus the number of the signal that ended its program. */
export function signalBehind(exitCode: number | null): NodeJS.Signals | null {
  return FATAL_SIGNALS.find((signal) => 128 + constants.signals[signal] === exitCode) ?? null;
}
