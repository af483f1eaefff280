const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const pending = new Set<() => void>();

/**
 * Runs `cleanUp` if gridref exits or is interrupted before the returned function is called.
 * The newest runs first, so a program has ended before its folder is removed.
 */
export function onShutdown(cleanUp: () => void): () => void {
  if (pending.size === 0) listen('on');
  pending.add(cleanUp);
  return () => {
    pending.delete(cleanUp);
    if (pending.size === 0) listen('off');
  };
}

function listen(change: 'on' | 'off'): void {
  process[change]('exit', cleanUpAll);
  for (const signal of SIGNALS) process[change](signal, cleanUpAndEnd);
}

function cleanUpAll(): void {
  for (const cleanUp of [...pending].reverse()) cleanUp();
  pending.clear();
  listen('off');
}

function cleanUpAndEnd(signal: NodeJS.Signals): void {
  cleanUpAll();
  // With no listener left, the signal has its usual effect and gives its usual exit status.
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}
