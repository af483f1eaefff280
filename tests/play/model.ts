import { pointOf } from '../../src/engine/grid';
import type { Position } from '../../src/engine/position';
import { intervalFor } from '../../src/engine/timeline';
import { gameDefinition } from '../../src/games';
import { parseCourseBoard } from '../../src/games/boxed-in/rules/glyphs';
import { BoxedIn } from '../../src/games/boxed-in/rules/position';
import { dealChaser } from '../../src/games/chaser/rules/deal';
import type { Api } from '../support/api';
import { NaiveGame } from '../support/naive-game';
import { allPages, getJson, getText, newGame, verdictOf } from '../support/play';
import { type Random, seededRandom } from '../support/random';
import { startServer } from '../support/server';

/** Random requests to one game, each answer compared with a game that keeps every position. */
class Trial {
  readonly accepted = [];
  readonly naive: NaiveGame;
  readonly interval: number;
  longest = 0;

  constructor(
    public api: Api,
    private readonly path: string,
    start: Position,
    private readonly random: Random,
  ) {
    this.naive = new NaiveGame(start);
    this.interval = intervalFor(start);
  }

  async act() {
    const { moves, undo, redo, restart, look, repeat } = this;
    const acts = [moves, moves, moves, moves, undo, redo, look, look, repeat, repeat];
    await (this.random.chance(0.02) ? restart : this.random.pick(acts)).call(this);
    this.longest = Math.max(this.longest, this.naive.length);
  }

  async moves() {
    const { random, naive } = this;
    const run = () => random.between(1, random.pick([3, this.interval, 2 * this.interval]));
    const part = () => (random.chance(0.25) ? 'z'.repeat(run()) : random.text('wasd', run()));
    const quit = naive.position.kind === 'chaser' && random.chance(0.04) ? 'q' : '';
    const moves = part() + part() + quit + part();
    if (naive.position.status !== 'playing') return this.refused('moves', { moves }, '409 game-over');
    await this.send('moves', { moves }, moves, naive.play(moves));
  }

  undo() {
    return this.travel('undo', -1, this.naive.step);
  }

  redo() {
    return this.travel('redo', 1, this.naive.length - this.naive.step);
  }

  restart() {
    this.naive.restart();
    return this.send('restart', {}, '');
  }

  async look() {
    const { api, path, naive, random } = this;
    const turn = random.between(0, this.turn);
    expect(await getText(api, `${path}/board?turn=${turn}`)).toBe(naive.positions[turn].text(false));
    const { kind } = naive.position;
    const notation = kind === 'chaser' ? 'keys' : random.pick(['keys', 'course', 'lurd']);
    const line = gameDefinition(kind).formatLine(naive.line, notation);
    expect(await getText(api, `${path}/moves?notation=${notation}`)).toBe(line);
    this.expectCurrent(await getJson(api, path));
  }

  async repeat(earlier = this.accepted.length > 0 && this.random.pick(this.accepted)) {
    if (!earlier) return;
    const { text, headers } = await this.request(earlier.action, earlier.body, earlier.version).expect(200);
    expect([text, headers.etag]).toEqual([earlier.answer, `"${earlier.version}"`]);
  }

  private get turn() {
    return this.naive.line.replace('q', '').length;
  }

  private travel(action: string, sign: number, available: number) {
    const { random, naive, interval } = this;
    const toCheckpoint = sign < 0 ? naive.step % interval || interval : interval - (naive.step % interval);
    const steps = random.pick([1, toCheckpoint, random.between(1, available + 1), available + 1]);
    if (steps > available) return this.refused(action, { steps }, `409 nothing-to-${action}`);
    naive.step += sign * steps;
    return this.send(action, { steps }, String(steps));
  }

  /** A refused request's key is used again by the next one, since only a success leaves a receipt. */
  private request(action: string, body: object, version = this.accepted.length + 1) {
    const headers = { 'Idempotency-Key': `key-${version}`, 'If-Match': `"${version - 1}"` };
    return this.api.post(`${this.path}/${action}`, body).set(headers);
  }

  private async refused(action: string, body: object, expected: string) {
    expect(verdictOf(await this.request(action, body))).toBe(expected);
  }

  private async send(action: string, body: object, input: string, outcomes?: string[]) {
    const { body: game, text } = await this.request(action, body).expect(200);
    this.accepted.push({ version: this.accepted.length + 1, action, input, body, answer: text });
    expect(game.outcomes?.join()).toBe(outcomes?.join());
    this.expectCurrent(game);
  }

  private expectCurrent(game) {
    const { position, step, length } = this.naive;
    expect(game).toMatchObject({
      version: this.accepted.length,
      turn: this.turn,
      status: position.status,
      board: position.board(),
      player: pointOf(position.player, position.cols),
      canUndo: step > 0,
      canRedo: step < length,
    });
    expect(game.boxedIn?.pushes ?? game.chaser.energy).toBe(position.pushes ?? position.state.energy);
  }
}

/** Its one target is walled off, so that the game goes on. */
export function warehouse(side: number) {
  const random = seededRandom(side);
  const board = Array.from({ length: side }, () => random.text('           O', side));
  board[0] = `*#${board[0].slice(2)}`;
  board[1] = `#${board[1].slice(1)}`;
  board[3] = `   X${board[3].slice(4)}`;
  return [{ board }, BoxedIn.fromRoom(parseCourseBoard(board))];
}

export function chase(settings) {
  return [settings, dealChaser(settings, { seed: settings.seed })];
}

/** Plays one long random game, restarts the server, plays on, and repeats every request. */
export async function compareWithModel(database: string, [body, start]) {
  let server = await startServer(database);
  try {
    const { path } = await newGame(server.anonymous, body, start.kind);
    const trial = new Trial(server.anonymous, path, start, seededRandom(1));
    for (let act = 0; act < 100; act++) await trial.act();

    await server.stop();
    server = await startServer(database);
    trial.api = server.anonymous;
    for (let act = 0; act < 40; act++) await trial.act();
    for (const earlier of trial.accepted) await trial.repeat(earlier);
    await trial.look();

    const history = (await allPages(trial.api, `${path}/history`, 25)).flat();
    expect(history).toMatchObject(
      trial.accepted.map(({ version, action, input }) => ({ version, action, input })),
    );
    expect(trial.longest).toBeGreaterThan(5 * trial.interval);
  } finally {
    await server.stop();
  }
}
