import { Connection, field } from './connection';
import { quantile } from './figures';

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

  constructor(readonly path: string) {}

  static async create(connection: Connection): Promise<BenchGame> {
    const game = await connection.call('POST', '/v1/boxed-in/games', JSON.stringify(ROOM));
    return new BenchGame(`/v1/games/${field(game, 'id')}`);
  }

  move(connection: Connection): Promise<string> {
    return connection.call(
      'POST',
      `${this.path}/moves`,
      this.moves++ % 2 ? '{"moves":"a"}' : '{"moves":"d"}',
    );
  }
}

/** GAMES games shared among CONNECTIONS connections, which are spread over `ports`. */
export class Load {
  private constructor(
    private readonly ports: readonly number[],
    private readonly games: readonly BenchGame[],
  ) {}

  static async prepare(...ports: number[]): Promise<Load> {
    const connection = await Connection.open(ports[0]);
    const games: BenchGame[] = [];
    while (games.length < GAMES) games.push(await BenchGame.create(connection));
    connection.close();
    return new Load(ports, games);
  }

  get moves(): number {
    return this.games.reduce((sum, game) => sum + game.moves, 0);
  }

  /** One move a request, each sent when the last was answered. Any error ends the benchmark. */
  async run(seconds: number): Promise<Sample> {
    const latencies: number[] = [];
    const startedAt = performance.now();
    const loop = async (_: unknown, index: number): Promise<void> => {
      const connection = await Connection.open(this.ports[index % this.ports.length]);
      const own = this.games.filter((_game, place) => place % CONNECTIONS === index);
      for (let turn = 0, now = performance.now(); now - startedAt < 1000 * seconds; turn++) {
        await own[turn % own.length].move(connection);
        const sentAt = now;
        latencies.push((now = performance.now()) - sentAt);
      }
      connection.close();
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, loop));
    const rate = (1000 * latencies.length) / (performance.now() - startedAt);
    return { rate, p50: quantile(latencies, 0.5), p99: quantile(latencies, 0.99) };
  }
}
