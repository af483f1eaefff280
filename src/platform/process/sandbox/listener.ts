import type { ChildProcess } from 'node:child_process';
import { Server } from 'node:net';

/**
 * A port on the sandbox's own loopback, served from outside. The listening socket is made inside and passed out,
 * so nothing stands between the program and its server, and a dropped connection reaches it as one.
 */
export interface Listener {
  readonly port: number;
  /** Takes charge of the socket. The program starts once this has settled. */
  readonly serve: (socket: Server) => Promise<void>;
}

const OPEN_PORT = `
  const socket = net.createServer().listen(Number(process.argv[1]), '127.0.0.1', () => process.send('', socket));
  process.on('disconnect', () => process.exit());`;
/** The channel to gridref is descriptor 3, which the program must not inherit. */
const THEN_RUN = `fault=$("$1" -e "$2" "$3" 2>&1 </dev/null) || { echo "gridref-listener: $1 failed: $fault" >&2; exit 1; }
  shift 3
  unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE; exec "$@" 3>&-`;

export function listenerPrefix({ port }: Listener): string[] {
  return ['/bin/sh', '-c', THEN_RUN, 'sh', process.execPath, OPEN_PORT, String(port)];
}

export function handOverListener(child: ChildProcess, { serve }: Listener): void {
  const letStart = (): void => {
    if (child.connected) child.disconnect();
  };
  child.once('message', (_message, socket) => {
    if (socket instanceof Server) serve(socket).then(letStart, letStart);
  });
}
