import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import path from 'node:path';
import { TLSSocket } from 'node:tls';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { describeWithPostgres, scratchPostgres } from '../../support/postgres';
import { spawnServer } from '../../support/server-process';
import { expectUnavailable } from '../../support/waiting';

async function listen(onSocket: (socket: Socket) => void) {
  const server = createServer((socket) => onSocket(socket.on('error', () => undefined))).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

describeWithPostgres('a PostgreSQL that stalls', () => {
  test('fails /readyz without waiting for the write that hangs', async () => {
    const url = new URL(await scratchPostgres());
    const { hostname, port } = url;
    const clients: Socket[] = [];
    url.port = await listen((client) => {
      clients.push(client);
      client.pipe(connect(Number(port), hostname).on('error', () => undefined)).pipe(client);
    });
    const { anonymous, output, stop } = await spawnServer(url.href);
    await anonymous.get('/readyz').expect(200);

    for (const client of clients) client.pause();
    expectUnavailable(await anonymous.get('/readyz'));
    for (const client of clients) client.resume();
    await anonymous.get('/readyz').expect(200);
    await stop();
    expect(output()).toContain('no answer in time');
  });
});

describeWith('openssl', findProgram('openssl'))('a certificate that signs itself', () => {
  test('is refused under sslmode=require, with what to write instead', async () => {
    const file = path.join(scratchDir(), 'server.pem');
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -days 1'.split(' ');
    const pem = execFileSync('openssl', [...request, '-keyout', file], { stdio: 'pipe' });
    const port = await listen((socket) =>
      socket.once('data', () => {
        socket.write('S');
        new TLSSocket(socket, { isServer: true, cert: pem, key: readFileSync(file) }).on(
          'error',
          () => undefined,
        );
      }),
    );
    const db = `postgres://gridref@127.0.0.1:${port}/course?sslmode=require`;
    const { status, stderr } = await gridref(['assignment', 'list', '--db', db]);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/certificate.*sslrootcert=FILE.*uselibpqcompat=true/),
    ]);
  });
});
