import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';

/** The apostrophe is there to be quoted in curl lines. */
const PREFIX = "/cs101/o'week";

/** Serves `target` under a path prefix, and nothing outside it. */
export async function startProxy(target: string) {
  const { hostname, port } = new URL(target);
  const server = http.createServer((request, response) => {
    if (!request.url.startsWith(`${PREFIX}/`)) {
      response.writeHead(404).end();
      return;
    }
    const { method, headers } = request;
    const path = request.url.slice(PREFIX.length);
    const onward = http.request({ hostname, port, path, method, headers, agent: false }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    onward.on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
    request.pipe(onward);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}`,
    stop: () => server.close().closeAllConnections(),
  };
}
