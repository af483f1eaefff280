import type { Readable } from 'node:stream';
import {
  Delete,
  Extension,
  Get,
  Header,
  Path,
  Queries,
  Query,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type { Scene } from '../engine/scene';
import { invalid } from '../platform/errors';
import { preconditionOf } from '../platform/http/headers';
import type { PageQuery } from '../platform/http/wire';
import { BaseGameController } from './base-controller';
import { listGames } from './registry';
import type { BoardQuery, GamesQuery, LineQuery, ReplayQuery, SceneQuery } from './request-wire';
import type { StoredGame } from './stored-game';
import { type Game, type GameList, type HistoryList, presentGame, presentHistory } from './wire';

@Route('v1/games')
@Tags('Games')
export class GamesController extends BaseGameController {
  /**
   * The game as it stands. Its `ETag` is its version, for `If-Match` and `If-None-Match`.
   * @summary Get a game
   */
  @Get('{id}')
  @SuccessResponse(200, 'The game.')
  async getGame(@Path() id: string, @Query() scene?: boolean): Promise<Game> {
    return this.game(await this.load(id), scene);
  }

  /**
   * The board as the course prints it, as a picture, or in one of Boxed In's other notations.
   * `format` chooses, and `Accept` is ignored. A generated client must ask for the raw answer to get a PNG.
   * @summary Show the board
   */
  @Get('{id}/board')
  @SuccessResponse(200, 'The board.', ['text/plain', 'image/svg+xml', 'image/png'])
  async getBoard(@Path() id: string, @Queries() query: BoardQuery): Promise<Readable> {
    return this.board(await this.load(id), query);
  }

  /**
   * The board as layers of named tiles, with the figures to show beside it. It has the same form for every game.
   * @summary Get the scene
   */
  @Get('{id}/scene')
  @SuccessResponse(200, 'The scene.')
  async getScene(@Path() id: string, @Queries() query: SceneQuery): Promise<Scene> {
    return this.scene(await this.load(id), query);
  }

  /**
   * The logged moves that led to the current position, a final `q` included. Undone moves are left out.
   * @summary Get the moves so far
   */
  @Get('{id}/moves')
  @SuccessResponse(200, 'The moves, with no newline.', 'text/plain')
  async getMoves(@Path() id: string, @Queries() query: LineQuery): Promise<Readable> {
    return this.line(await this.load(id), query);
  }

  /**
   * Every request that changed the game, from version 1 on, undone ones included.
   * @summary List a game's requests
   */
  @Get('{id}/history')
  @SuccessResponse(200, 'A page of requests.')
  async listHistory(@Path() id: string, @Queries() query: PageQuery): Promise<HistoryList> {
    const game = await this.load(id);
    return this.page(query, (page) => this.services.games.history(game, page), presentHistory);
  }

  /**
   * An animated SVG that plays in an `<img>`. It shows up to 10,000 turns, and fewer with more than five targets;
   * for a longer game, give `from` and `to`.
   * @summary Replay a game
   */
  @Get('{id}/replay')
  @SuccessResponse(200, 'The animation.', 'image/svg+xml')
  async getReplay(@Path() id: string, @Queries() query: ReplayQuery): Promise<Readable> {
    return this.replay(await this.load(id), query);
  }

  /**
   * Server-sent events: the game as it stands, then again after each change. An event's `id` is the version and its
   * `data` the Game. A slow reader skips to the newest. It never ends, so Swagger UI shows only its first
   * second; follow it with `curl -N`.
   * @summary Follow a game live
   */
  @Get('{id}/events')
  @SuccessResponse(200, 'The stream.')
  @Extension('x-stream', true)
  async streamGame(
    @Path() id: string,
    @Header('Last-Event-ID') lastEventId?: string,
    @Query() scene?: boolean,
  ): Promise<void> {
    this.events(await this.load(id), { showsId: true, withScene: scene ?? false }, lastEventId);
  }

  /**
   * The games made with your token, graded ones included. Staff see everyone's.
   * A game whose rules this server lacks is left out. With a filter, a page may be short or empty and still have a `next`.
   * @summary List your games
   */
  @Get()
  @Security('bearer')
  @SuccessResponse(200, 'A page of games.')
  listGames(@Queries() query: GamesQuery): Promise<GameList> {
    const kinds = listGames().map(({ kind }) => kind);
    if (query.kind !== undefined && !kinds.includes(query.kind)) {
      throw invalid('kind', `must be one of ${kinds.join(', ')}`);
    }
    return this.page(query, (page) => this.services.games.list(this.member, page, query), presentGame);
  }

  /**
   * Removes a practice game and its history for good. Graded games cannot be deleted.
   * @summary Delete a game
   */
  @Delete('{id}')
  @SuccessResponse(204, 'It is gone.')
  @Extension('x-errors', ['forbidden'])
  deleteGame(@Path() id: string, @Header('If-Match') ifMatch?: string): Promise<void> {
    return this.services.games.delete(this.caller, id, preconditionOf(ifMatch));
  }

  private load(id: string): Promise<StoredGame> {
    return this.services.games.get(this.caller, id);
  }
}
