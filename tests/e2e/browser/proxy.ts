import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { buildSync } from 'esbuild';
import { ROOT } from '../../support/files';

/** The apostrophe is there to be quoted in curl lines. */
const PREFIX = "/cs101/o'week";

/**
 * - `stall`: nothing more is passed on, and the connection stays open for ever.
 * - `drop`: the connection is closed.
 * - A status: the proxy answers with a page of its own, and closes the streams that were open.
 */
export type Fault = 'stall' | 'drop' | { status: number; retryAfter?: number };

/** The pages' built modules in one file. To fetch all eighty would be most of what a test in a new tab costs. */
const [{ text: BUNDLE }] = buildSync({
  entryPoints: [`${ROOT}/dist/web/main.js`],
  bundle: true,
  format: 'esm',
  write: false,
}).outputFiles;

/** Serves `target` under a path prefix, and nothing outside it. */
export async function startProxy(target: string) {
  let upstream = new URL(target);
  let isBundling = true;
  let failing: { fault: Fault; paths: RegExp } | undefined;
  const open = new Map<http.ServerResponse, { path: string; stall(): void }>();

  function answerWith(fault: Fault, response: http.ServerResponse) {
    if (fault === 'stall') return;
    if (fault === 'drop' || response.headersSent) {
      response.destroy();
      return;
    }
    const wait = fault.retryAfter && { 'Retry-After': fault.retryAfter };
    response.writeHead(fault.status, { 'Content-Type': 'text/html', ...wait }).end('<h1>From the proxy</h1>');
  }

  const server = http.createServer((request, response) => {
    if (!request.url.startsWith(`${PREFIX}/`)) {
      response.writeHead(404).end();
      return;
    }
    const { method, headers } = request;
    const path = request.url.slice(PREFIX.length);
    if (failing?.paths.test(path)) {
      answerWith(failing.fault, response);
      return;
    }
    if (isBundling && path === '/web/main.js') {
      response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(BUNDLE);
      return;
    }
    const { hostname, port } = upstream;
    let answer: http.IncomingMessage | undefined;
    let isStalled = false;
    const onward = http.request({ hostname, port, path, method, headers, agent: false }, (given) => {
      if (isStalled) return;
      answer = given;
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    const stall = () => {
      isStalled = true;
      answer?.unpipe(response);
    };
    open.set(response, { path, stall });
    onward.on('error', () => isStalled || response.destroy());
    response.on('close', () => {
      open.delete(response);
      onward.destroy();
    });
    request.pipe(onward);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}`,
    /** Has the browser fetch each module from the server, as a user's does. */
    unbundle: () => void (isBundling = false),
    /** Spoils the requests for these paths, those under way included, until `mend`. */
    fail(fault: Fault, paths = /^\/v1\//) {
      failing = { fault, paths };
      for (const [response, { path, stall }] of open) {
        if (!paths.test(path) || response.writableEnded) continue;
        stall();
        answerWith(fault, response);
      }
    },
    /** Passes new requests on again, to the first server unless another is named. What has stalled stays so. */
    mend(server = target) {
      failing = undefined;
      upstream = new URL(server);
    },
    stop: () => server.close().closeAllConnections(),
  };
}
