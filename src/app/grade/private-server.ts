import type { Server } from 'node:net';
import { pino } from 'pino';
import type { PreparedAssignment } from '../../course/assignments/schema';
import type { AttemptRecord } from '../../course/attempts/records';
import type { AttemptWithAssignment } from '../../course/attempts/service';
import { storeOn } from '../../course/store';
import { COMMAND, type Member, Role } from '../../platform/caller';
import { SqliteDatabase } from '../../platform/db/sqlite/database';
import { IN_MEMORY, openSqlite } from '../../platform/db/sqlite/open';
import { DEFAULT_HTTP_SETTINGS } from '../../platform/http/settings';
import { DEFAULT_POLICY, SolverAccess } from '../../play/policy';
import { HttpServer } from '../server';
import { Services } from '../services';

export interface ServerSetup {
  readonly assignment: PreparedAssignment;
  /** Fixes the deals and their chance. */
  readonly dealsKey?: string;
}

export interface ServerAccess {
  readonly student: Member;
  readonly port: number;
  /** What the client needs in order to find the server. */
  readonly environment: Readonly<Record<string, string>>;
}

/** A server that holds one assignment and one student. */
export interface PrivateServer {
  readonly access: ServerAccess;
  /** Answers on a further socket, which a sandbox has opened. */
  readonly serve: (socket: Server) => Promise<void>;
  /** Whether the attempt has been finished, or has run out of time. */
  readonly isAttemptOver: () => Promise<boolean>;
  /** Ends and scores the attempt, if there is one. */
  readonly finishAttempt: () => Promise<AttemptWithAssignment | undefined>;
  readonly close: () => Promise<void>;
}

const HOST = '127.0.0.1';
const PRACTICE_GAMES = 1_000;
const DATABASE_BYTES = 128 * 1024 * 1024;

/** There is no staff token, so there is none to find. */
const SETTINGS = {
  ...DEFAULT_HTTP_SETTINGS,
  ...DEFAULT_POLICY,
  rateLimit: 0,
  maxStreams: 250,
  gamesPerToken: PRACTICE_GAMES,
  gamesInAll: PRACTICE_GAMES,
  solver: SolverAccess.AllClosed,
  everyAttemptCounts: true,
  searchThreads: 1,
};

export async function openPrivateServer({ assignment, dealsKey }: ServerSetup): Promise<PrivateServer> {
  const connection = openSqlite(IN_MEMORY);
  const limitSize = (bytes: number): void => {
    connection.pragma(`max_page_count = ${bytes / Number(connection.pragma('page_size', { simple: true }))}`);
  };
  limitSize(DATABASE_BYTES);
  const services = await Services.open(storeOn(new SqliteDatabase(connection)), { ...SETTINGS, dealsKey });
  const http = new HttpServer(services, pino({ level: 'silent' }), SETTINGS);
  const close = async (): Promise<void> => {
    // No request that is still in flight can matter now.
    await http.close(0);
    await services.close();
  };
  try {
    await services.store.assignments.add({ ...assignment, revision: 1 });
    const { person: student, token } = await services.people.add(COMMAND, Role.Student, 'Student');
    const port = await http.listen(0, HOST);
    const url = `http://${HOST}:${port}`;
    const findAttempt = (): Promise<AttemptRecord | undefined> =>
      services.store.attempts.latest(assignment.id, student.id, false);

    const environment = {
      GRIDREF_URL: url,
      GRIDREF_TOKEN: token,
      GRIDREF_ASSIGNMENT: assignment.id,
      GRIDREF_GRADING: '1',
    };
    return {
      access: { student, port, environment },
      serve(socket) {
        http.acceptFrom(socket);
        return Promise.resolve();
      },
      async isAttemptOver() {
        const attempt = await findAttempt();
        return attempt !== undefined && (attempt.endedAt ?? attempt.deadline) <= Date.now();
      },
      async finishAttempt() {
        // The marks need room, even if the client has used it all.
        limitSize(2 * DATABASE_BYTES);
        const attempt = await findAttempt();
        return attempt && services.attempts.finish(student, attempt.id);
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
