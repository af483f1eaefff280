import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

const MISHAPS = { 1: 'drop', 4: 'busy', 6: 'drop', 9: 'cut' };

/**
 * Passes requests on to `target`. It loses the answers to the first request and to an early move, and half of
 * the answer to another, after the server has acted on them. It also turns one request away as too frequent.
 */
export async function startFlakyProxy(target: string) {
  const seen = { requests: 0, moveKeys: [] as string[], waitedMs: 0 };
  let refusedAt = 0;
  const server = createServer(async (request, response) => {
    const mishap = MISHAPS[++seen.requests];
    const body = await text(request);
    if (refusedAt) [seen.waitedMs, refusedAt] = [performance.now() - refusedAt, 0];
    if (mishap === 'busy') {
      refusedAt = performance.now();
      response.writeHead(429, { 'Retry-After': '1', 'Content-Type': 'application/problem+json' });
      response.end('{"detail":"Slow down."}');
      return;
    }

    const key = String(request.headers['idempotency-key']);
    if (request.url.endsWith('/moves')) seen.moveKeys.push(key);
    const answer = await fetch(target + request.url, {
      method: request.method,
      headers: { authorization: request.headers.authorization, 'idempotency-key': key },
      body: body || undefined,
    });
    const json = Buffer.from(await answer.arrayBuffer());
    if (mishap === 'drop') return void response.destroy();
    response.writeHead(answer.status, { 'Content-Type': 'application/json', 'Content-Length': json.length });
    if (mishap === 'cut') response.write(json.subarray(0, 20), () => response.destroy());
    else response.end(json);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, seen, stop: () => server.close().closeAllConnections() };
}
