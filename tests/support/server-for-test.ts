import { startServer, type TestServer } from './server';

const started: TestServer[] = [];
afterEach(() => Promise.all(started.splice(0).map((server) => server.stop())));

/** A server in this process that is stopped after the test. */
export async function serverForTest(...settings: Parameters<typeof startServer>) {
  const server = await startServer(...settings);
  started.push(server);
  return server;
}
