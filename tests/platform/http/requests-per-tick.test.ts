import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { limitRequestsPerTick } from '../../../src/platform/http/requests-per-tick';

test('a burst is served in order over several turns, and what cannot wait gets 503', async () => {
  const turns = [];
  let turn = [];
  const handle = (request, response) => {
    if (turn.push(Number(request.url.slice(1))) === 1) {
      turns.push(turn);
      setImmediate(() => (turn = []));
    }
    response.end();
  };
  const server = createServer(limitRequestsPerTick(handle, 100)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const socket = connect(server.address().port, '127.0.0.1');
  const ask = (index: number) =>
    `GET /${index} HTTP/1.1\r\nHost: x\r\nConnection: ${index === 169 ? 'close' : 'keep-alive'}\r\n\r\n`;
  socket.write(Array.from({ length: 170 }, (_, index) => ask(index)).join(''));
  const answers = await text(socket);
  server.close();

  expect(turns.flat()).toEqual([...Array(164).keys()]);
  expect(turns.length).toBeGreaterThan(1);
  expect(answers.match(/HTTP\/1.1 200/g)).toHaveLength(164);
  expect(answers.match(/HTTP\/1.1 503/g)).toHaveLength(6);
});
