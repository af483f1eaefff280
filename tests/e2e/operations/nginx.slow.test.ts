import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import supertest from 'supertest';
import { scratchSqlite } from '../../support/databases';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { spawnServer } from '../../support/server-process';
import { eventually } from '../../support/waiting';

const NGINX = findProgram('nginx', '/usr/sbin/nginx');

describeWith('nginx', NGINX)("the manual's nginx block", () => {
  test('serves an OpenAPI file that names the prefix, and logs no game id when gridref is down', async () => {
    const server = await spawnServer(await scratchSqlite());
    const dir = scratchDir();
    const [socket, log, config] = ['proxy.sock', 'error.log', 'nginx.conf'].map((name) =>
      path.join(dir, name),
    );
    const manual = readFileSync(path.join(ROOT, 'docs/operators/README.md'), 'utf8');
    const block = /```nginx\n([^]*?)```/.exec(manual)[1].replace('http://127.0.0.1:3000', server.url);
    const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (name) => `${name}_temp_path ${dir};`,
    );
    writeFileSync(
      config,
      `daemon off; master_process off; pid ${dir}/pid; error_log ${log}; events {}
       http { access_log ${log}; ${folders.join(' ')} server { listen unix:${socket}; ${block} } }`,
    );
    const nginx = spawn(NGINX, ['-e', log, '-c', config]);
    try {
      const proxy = supertest(`http+unix://${encodeURIComponent(socket)}`);
      await eventually(() => proxy.get('/gridref/healthz').expect(200));
      const { servers } = (await proxy.get('/gridref/openapi.json').expect(200)).body;
      expect(new URL(servers[0].url, 'https://host/gridref/openapi.json').href).toBe('https://host/gridref/');

      const { id } = (await proxy.post('/gridref/v1/chaser/games').expect(201)).body;
      await server.stop();
      await proxy.get(`/gridref/v1/games/${id}`).expect(502);
      await proxy.get('/elsewhere').expect(404);
      await eventually(() => expect(readFileSync(log, 'utf8')).toContain('/elsewhere'));
      expect(readFileSync(log, 'utf8')).not.toContain(id);
    } finally {
      nginx.kill();
      await once(nginx, 'exit');
    }
  });
});
