import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import express from 'express';
import { Shares } from '../../../src/platform/fairness/shares';
import { admit } from '../../../src/platform/http/admission';
import { fileBody } from '../../../src/platform/http/body';
import { oneRequestAtATime } from '../../../src/platform/http/pipelining';
import { DEFAULT_HTTP_SETTINGS } from '../../../src/platform/http/settings';
import { eventually, times } from '../../support/waiting';

const MB = 1024 * 1024;
/** More than a connection's buffers take. */
const LARGE = Buffer.alloc(20 * MB);

const cleanUps = [];
afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()));

async function serve(settings = {}) {
  const shares = new Shares(0);
  const seen = { handled: 0, closed: 0 };
  const app = express()
    .use(admit(shares, { ...DEFAULT_HTTP_SETTINGS, ...settings }), (_request, response, next) => {
      seen.handled++;
      response.on('close', () => seen.closed++);
      next();
    })
    .get('/large', (_request, response) => void response.end(LARGE))
    .get('/streamed', (_request, response) => void Readable.from([LARGE, LARGE, LARGE]).pipe(response))
    .get('/time-limit', ({ socket }, response) => void response.end(`<${socket.timeout} ms>`))
    .get('/never', () => undefined)
    .post('/file', fileBody, (_request, response) => void response.end())
    .get('/:number', ({ params }, response) => void response.end(`<${params.number}>`))
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express counts the parameters
    .use((error, _request, response, _next) => void response.status(503).end(error.message));
  const server = createServer(oneRequestAtATime(app)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  cleanUps.push(() => server.close().closeAllConnections());
  const { port } = server.address();

  /** It reads nothing until it is asked to. */
  const send = (requests: string) => {
    const socket = connect(port, '127.0.0.1').on('error', () => undefined);
    cleanUps.push(() => socket.destroy());
    socket.pause().write(requests);
    return socket;
  };
  return { seen, send, port, share: shares.ofArrival('127.0.0.1', undefined) };
}

const get = (path: string | number, headers = '') => `GET /${path} HTTP/1.1\r\nHost: x\r\n${headers}\r\n`;

test('pipelined requests are all answered in order, however many, for a client that reads', async () => {
  const { send } = await serve();
  const numbers = [...Array(8_000).keys()];
  const answers = await text(
    send(numbers.map((number) => get(number)).join('') + get('', 'Connection: close\r\n')),
  );
  expect(answers.match(/<\d+>/g)).toEqual(numbers.map((number) => `<${number}>`));
});

test('a client that pipelines and never reads holds one answer', async () => {
  const { send, seen, share, port } = await serve();
  const socket = send(get('large').repeat(1_000));
  await eventually(() => expect(share.bytes).toBeGreaterThan(0));
  expect(await (await fetch(`http://127.0.0.1:${port}/7`)).text()).toBe('<7>');
  expect(seen.handled).toBe(2);
  const { stackTraceLimit } = Error;
  socket.destroy();
  await eventually(() => expect([share.bytes, share.requests]).toEqual([0, 0]));
  expect(Error.stackTraceLimit).toBe(stackTraceLimit);
});

test('an address can keep only so many pipelined requests waiting', async () => {
  const { send, seen } = await serve();
  for (let count = 0; count < 8; count++) send(get('never').repeat(1_000));
  await eventually(() => expect(seen.closed).toBeGreaterThan(0));
});

test('answers that a caller has no room for are cut off, and its small ones are not', async () => {
  const { send, seen, share, port } = await serve();
  for (let count = 0; count < 5; count++) send(get('large'));
  await eventually(() => expect(seen).toEqual({ handled: 5, closed: 3 }));
  expect(share.bytes).toBeLessThan(48 * MB);
  expect((await fetch(`http://127.0.0.1:${port}/7`)).status).toBe(200);
});

test.each(['large', 'streamed'])('a %s answer that is not read is given up in the end', async (path) => {
  const { send, seen, share } = await serve({ requestTimeoutMs: 100 });
  send(get(path));
  await eventually(() => expect([seen.closed, share.bytes]).toEqual([1, 0]));
});

test('the time to read an answer does not limit the request that is pipelined behind it', async () => {
  const { send } = await serve();
  const answers = await text(send(get('large') + get('time-limit', 'Connection: close\r\n')));
  expect(answers.slice(-6)).toBe('<0 ms>');
});

test('bodies that a caller has no room for are refused', async () => {
  const { port, share } = await serve();
  const uploads = await times(4, () => {
    const upload = request({ port, host: '127.0.0.1', method: 'POST', path: '/file' }).on(
      'error',
      () => undefined,
    );
    upload.write(LARGE.subarray(0, 15 * MB));
    return upload;
  });
  const [refusal] = await Promise.race(uploads.map((upload) => once(upload, 'response')));
  expect(await text(refusal)).toContain('too many large bodies');
  for (const upload of uploads) upload.destroy();
  await eventually(() => expect(share.bytes).toBe(0));
});

test("a caller's requests in flight are bounded", async () => {
  const { send, seen, port } = await serve({ maxRequests: 3, maxStreams: 0 });
  const sockets = await times(3, () => send(get('never')));
  await eventually(() => expect(seen.handled).toBe(3));
  const ask = (headers = {}) => fetch(`http://127.0.0.1:${port}/7`, { headers });
  expect((await ask()).status).toBe(503);
  expect((await ask({ Authorization: 'Bearer other' })).status).toBe(200);
  sockets[0].destroy();
  await eventually(async () => expect((await ask()).status).toBe(200));
});
