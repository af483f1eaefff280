import type { RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { Counter } from '../counter';

/** Node parses all that one read gives, so a connection that is paused may have over a thousand requests waiting. */
const MAX_WAITING_PER_ADDRESS = 5_000;
const STACK_TRACE_LIMIT = Error.stackTraceLimit;

/**
 * Answers a connection's requests one at a time, and reads no more from it while some are waiting.
 * Node would run them all at once, and keep every answer in memory for a client that reads none.
 */
export function oneRequestAtATime(handle: RequestListener): RequestListener {
  const waitingOn = new WeakMap<Socket, { count: number }>();
  const waitingAt = new Counter<string | undefined>();

  const follow = (socket: Socket, address: string | undefined): { count: number } => {
    const waiting = { count: 0 };
    waitingOn.set(socket, waiting);
    // Node resumes a socket whenever it has read a request's body.
    socket.on('resume', () => waiting.count > 0 && socket.pause());
    // On closing, Node makes an error for each waiting request. Their stack traces would hold everyone up.
    socket.prependOnceListener('close', () => (Error.stackTraceLimit = 0));
    socket.once('close', () => {
      Error.stackTraceLimit = STACK_TRACE_LIMIT;
      waitingAt.add(address, -waiting.count);
    });
    return waiting;
  };

  return (request, response) => {
    // Node gives a response its socket when the one before it has been sent.
    if (response.socket) {
      handle(request, response);
      return;
    }
    const { socket } = request;
    if (socket.destroyed) return;
    const address = socket.remoteAddress;
    const waiting = waitingOn.get(socket) ?? follow(socket, address);
    waiting.count++;
    if (waitingAt.add(address, 1) > MAX_WAITING_PER_ADDRESS) socket.destroy();
    else socket.pause();

    response.once('socket', () => {
      if (socket.destroyed) return;
      waitingAt.add(address, -1);
      if (--waiting.count === 0) socket.resume();
      // The time limit for reading the last answer is not this request's.
      socket.setTimeout(0);
      // Node is still handing the socket over.
      process.nextTick(handle, request, response);
    });
  };
}
