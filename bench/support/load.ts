import { randomUUID } from 'node:crypto';
import { splitRows } from '../../dist/engine/grid';
import { allOf, Connection, field } from './connection';
import { roster } from './course';
import { quantile } from './figures';
import { STAFF_TOKEN } from './servers';

export const CONNECTIONS = 64;
export const GAMES = 1_000;

/** Stepping right and left in it never pushes a box, so a game never ends. */
export const ROOM = {
  rows: 8,
  cols: 8,
  layout: [
    '11111111',
    '15000001',
    '10011001',
    '10300201',
    '10010001',
    '10030201',
    '10000001',
    '11111111',
  ].join(''),
};

export interface Sample {
  /** Moves a second. */
  readonly rate: number;
  readonly p50: number;
  readonly p99: number;
}

/** A game that steps right and left, so that every move is logged. */
export class BenchGame {
  moves = 0;

  /** With a token, each move also has a new idempotency key, as the starters' moves do. */
  constructor(
    readonly path: string,
    readonly token?: string,
  ) {}

  static async create(connection: Connection): Promise<BenchGame> {
    const game = await connection.call('POST', '/v1/boxed-in/games', JSON.stringify(ROOM));
    return new BenchGame(`/v1/games/${field(game, 'id')}`);
  }

  move(connection: Connection): Promise<string> {
    return this.post(connection, 'moves', this.moves++ % 2 ? '{"moves":"a"}' : '{"moves":"d"}');
  }

  protected post(connection: Connection, command: string, body = ''): Promise<string> {
    const headers =
      this.token && `Authorization: Bearer ${this.token}\r\nIdempotency-Key: ${randomUUID()}\r\n`;
    return connection.call('POST', `${this.path}/${command}`, body, headers);
  }
}

/** Imports a roster, and gives the students' tokens. */
export async function enrol(staff: Connection, students: number): Promise<string[]> {
  return allOf(await staff.call('POST', '/v1/students/import', roster(students, 'Student')), 'token');
}

/** Starts a counted attempt at ROOM with each token. */
export async function startGradedGames(port: number, tokens: readonly string[]): Promise<BenchGame[]> {
  const staff = await Connection.open(port, STAFF_TOKEN);
  const xsb = splitRows(
    ROOM.layout.replace(/\d/g, (digit) => ' #.$*@+'[Number(digit)]),
    ROOM.cols,
  );
  await staff.call('POST', '/v1/collections?id=room', xsb.join('\n'));
  const tasks = [{ id: 'walk', type: 'solve', points: 1, level: 'room/1' }];
  const assignment = { id: 'walk', title: 'Walk', timeLimitSeconds: 3_600, tasks };
  await staff.call('POST', '/v1/assignments', JSON.stringify(assignment));
  staff.close();

  const games: BenchGame[] = [];
  for (const token of tokens) {
    const student = await Connection.open(port, token);
    const attempt = await student.call('POST', '/v1/assignments/walk/attempts');
    games.push(new BenchGame(`/v1/games/${field(attempt, 'gameId')}`, token));
    student.close();
  }
  return games;
}

/** GAMES games shared among CONNECTIONS clients. Each game's moves go to `ports` in turn, as behind a round-robin balancer. */
export class Load {
  constructor(
    private readonly ports: readonly number[],
    private readonly games: readonly BenchGame[],
  ) {}

  /** One game for each of GAMES students. */
  static async graded(...ports: number[]): Promise<Load> {
    const staff = await Connection.open(ports[0], STAFF_TOKEN);
    const tokens = await enrol(staff, GAMES);
    staff.close();
    return new Load(ports, await startGradedGames(ports[0], tokens));
  }

  static async anonymous(...ports: number[]): Promise<Load> {
    const connection = await Connection.open(ports[0]);
    const games: BenchGame[] = [];
    while (games.length < GAMES) games.push(await BenchGame.create(connection));
    connection.close();
    return new Load(ports, games);
  }

  /** The same requests, sent elsewhere. */
  copyTo(...ports: number[]): Load {
    return new Load(
      ports,
      this.games.map(({ path, token }) => new BenchGame(path, token)),
    );
  }

  get moves(): number {
    return this.games.reduce((sum, game) => sum + game.moves, 0);
  }

  /** One move a request, each sent when the last was answered. Any error ends the benchmark. */
  async run(seconds: number): Promise<Sample> {
    const latencies: number[] = [];
    const startedAt = performance.now();
    const loop = async (_: unknown, index: number): Promise<void> => {
      const connections = await Promise.all(this.ports.map((port) => Connection.open(port)));
      const own = this.games.filter((_game, place) => place % CONNECTIONS === index);
      for (let turn = 0, now = performance.now(); now - startedAt < 1000 * seconds; turn++) {
        const game = own[turn % own.length];
        await game.move(connections[(index + game.moves + (turn % own.length)) % connections.length]);
        const sentAt = now;
        latencies.push((now = performance.now()) - sentAt);
      }
      for (const connection of connections) connection.close();
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, loop));
    const rate = (1000 * latencies.length) / (performance.now() - startedAt);
    return { rate, p50: quantile(latencies, 0.5), p99: quantile(latencies, 0.99) };
  }
}
