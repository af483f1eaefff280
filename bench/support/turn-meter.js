// Loaded into a server with --require. It notes the CPU milliseconds of each long turn of the event loop, on Linux.
const { appendFileSync, openSync, readSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

if (isMainThread) {
  const [schedstat, buffer] = [openSync('/proc/self/schedstat', 'r'), Buffer.alloc(64)];
  const cpuMs = () => parseInt(buffer.toString('latin1', 0, readSync(schedstat, buffer, 0, 64, 0))) / 1e6;
  let before = cpuMs();
  // Timers run once in each turn.
  setInterval(() => {
    const turn = cpuMs() - before;
    before += turn;
    if (turn > 2) appendFileSync(process.env.TURNS_FILE, `${turn}\n`);
  }, 1).unref();
}
