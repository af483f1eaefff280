import { pino } from 'pino';
import { HttpServer } from '../../src/app/server';
import { Services, type ServiceSettings } from '../../src/app/services';
import { storeOn } from '../../src/course/store';
import { openDatabase } from '../../src/platform/db/open';
import { DEFAULT_HTTP_SETTINGS, type HttpSettings } from '../../src/platform/http/settings';
import { DEFAULT_POLICY } from '../../src/play/policy';
import { clientsOf, STAFF_TOKEN } from './api';

type Overrides = Partial<HttpSettings & ServiceSettings>;

/** The whole server in this process, on a real database. Rate limits are off unless asked for. */
export async function startServer(database: string, overrides: Overrides = {}) {
  const settings = {
    ...DEFAULT_HTTP_SETTINGS,
    ...DEFAULT_POLICY,
    rateLimit: 0,
    staffToken: STAFF_TOKEN,
    ...overrides,
  };
  const services = await Services.open(storeOn(await openDatabase(database)), settings);
  const http = new HttpServer(services, pino({ level: 'error' }), settings);
  const url = `http://127.0.0.1:${await http.listen(0, '127.0.0.1')}`;
  const stop = async () => {
    await http.close();
    await services.close();
  };
  return { ...clientsOf(url), database, services, stop };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** One server for the enclosing `describe`. Its fields are filled in before the first test. */
export function useServer(newDatabase: () => Promise<string>, overrides: Overrides = {}) {
  const server = {} as TestServer;
  beforeAll(async () => {
    Object.assign(server, await startServer(await newDatabase(), overrides));
  });
  afterAll(() => server.stop?.());
  return server;
}
