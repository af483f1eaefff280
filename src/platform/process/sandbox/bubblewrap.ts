import { constants } from 'node:os';
import path from 'node:path';
import type { RunAs, Sandbox } from '../confinement';
import { Interference } from '../interference';
import { scratchFolderOf } from '../scratch';
import type { StartOptions } from '../start-process';
import { MEGABYTE, prlimitPrefix } from './limits';
import { listenerPrefix } from './listener';
import { bind } from './mounts';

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
const ONLY_TO_SWITCH_USER = ['--cap-drop', 'ALL', '--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'];
/**
 * The first process, whose end is the end of all. bubblewrap does not wait for the one that it would supply, which
 * stays a zombie until the machine collects it. The program cannot be first, since the kernel spares that process
 * most signals. The shell's own remarks, such as "Segmentation fault", are dropped.
 */
const INIT = ['/bin/sh', '-c', 'exec 9>&2 2>/dev/null; (exec "$@" 2>&9 9>&-); exit $?', 'init'];

/** The words that go before a command to run it in the sandbox. */
export function sandboxPrefix(sandbox: Sandbox, user: RunAs | undefined, options: StartOptions): string[] {
  const { bubblewrap, mounts, limits } = sandbox;
  const { cwd, cpuLimitSeconds, listener } = options;
  const temporary = ['--perms', '1777', '--size', String(limits.temporaryMegabytes * MEGABYTE), '--tmpfs'];
  const asUser = [...OWN_USERS, '--chdir', cwd, '--'];
  return [
    bubblewrap,
    ...NAMESPACES,
    ...['--as-pid-1', '--die-with-parent', '--new-session', '--proc', '/proc', '--dev', '/dev'],
    ...[...temporary, '/tmp', ...temporary, '/dev/shm'],
    ...mounts,
    ...scratchMounts(options),
    ...['--remount-ro', '/dev', '--remount-ro', '/'],
    ...(user
      ? [...ONLY_TO_SWITCH_USER, '--chdir', '/', '--', ...INIT, ...switchTo(user, bubblewrap), ...asUser]
      : [...asUser, ...INIT]),
    ...(listener ? listenerPrefix(listener) : []),
    ...prlimitPrefix(limits, cpuLimitSeconds),
  ];
}

/** How many processes come before the program's: bubblewrap, INIT, and a second bubblewrap for another user. */
export function countOwnProcesses(user: RunAs | undefined): number {
  return user ? 3 : 2;
}

function scratchMounts({ cwd, command, readable }: StartOptions): string[] {
  const own = scratchFolderOf(cwd)?.path;
  if (own === undefined) throw new Error(`A sandbox may write only in a scratch folder, and ${cwd} is none.`);
  const built = readable ?? scratchFolderOf(path.resolve(cwd, command[0]))?.path ?? own;
  return [...bind('--bind', own), ...(built === own ? [] : bind('--ro-bind', built))];
}

/** Root builds the sandbox, since the user may not reach the folders let in. A second bubblewrap finishes it. */
function switchTo({ uid, gid }: RunAs, bubblewrap: string): string[] {
  return [
    ...['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups', '--inh-caps=-all', '--'],
    ...[bubblewrap, '--dev-bind', '/', '/'],
  ];
}

/** Throws if one of the sandbox's own steps failed, so that the program never ran. Each names itself as it fails. */
export function requireSandboxStarted(stderr: string, exitCode: number | null): void {
  const cause = exitCode ? /^(?:bwrap|setpriv|gridref-listener): .{0,500}/.exec(stderr)?.[0] : undefined;
  if (cause !== undefined) throw new Interference(`The sandbox could not start the program (${cause}).`);
}

const FATAL_SIGNALS: readonly NodeJS.Signals[] = [
  ...(['SIGSEGV', 'SIGABRT', 'SIGFPE', 'SIGBUS', 'SIGILL', 'SIGTRAP', 'SIGSYS'] as const),
  ...(['SIGKILL', 'SIGTERM', 'SIGPIPE', 'SIGALRM', 'SIGXCPU', 'SIGXFSZ'] as const),
];

/** Like a shell, bubblewrap exits with 128 plus the number of the signal that ended its program. */
export function signalBehind(exitCode: number | null): NodeJS.Signals | null {
  return FATAL_SIGNALS.find((signal) => 128 + constants.signals[signal] === exitCode) ?? null;
}
