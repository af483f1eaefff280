import type { Readable } from 'node:stream';
import { Extension, Get, Header, Path, Queries, Query, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { Scene } from '../engine/scene';
import { BaseGameController } from './base-controller';
import type { BoardQuery, LineQuery, ReplayQuery, SceneQuery } from './request-wire';
import { presentWatched, type WatchedGame } from './wire';

@Route('v1/watch/{watchId}')
@Tags('Watch')
export class WatchController extends BaseGameController {
  /**
   * The game as it stands, without the `id` that would let you play it.
   * @summary Watch a game
   */
  @Get()
  @SuccessResponse(200, 'The game.')
  async watchGame(@Path() watchId: string, @Query() scene?: boolean): Promise<WatchedGame> {
    const game = await this.services.games.watch(watchId);
    this.tag(game);
    return presentWatched(game, scene);
  }

  /**
   * The board as text or as a picture. It needs no token, so it works in an `<img>`.
   * `format` chooses, and `Accept` is ignored. A generated client must ask for the raw answer to get a PNG.
   * @summary Show a watched board
   */
  @Get('board')
  @SuccessResponse(200, 'The board.', ['text/plain', 'image/svg+xml', 'image/png'])
  async watchBoard(@Path() watchId: string, @Queries() query: BoardQuery): Promise<Readable> {
    return this.board(await this.services.games.watch(watchId), query);
  }

  /**
   * The board as layers of named tiles, with the figures to show beside it.
   * @summary Get a watched game's scene
   */
  @Get('scene')
  @SuccessResponse(200, 'The scene.')
  async watchScene(@Path() watchId: string, @Queries() query: SceneQuery): Promise<Scene> {
    return this.scene(await this.services.games.watch(watchId), query);
  }

  /**
   * The logged moves that led to the current position.
   * @summary Get a watched game's moves
   */
  @Get('moves')
  @SuccessResponse(200, 'The moves, with no newline.', 'text/plain')
  async watchMoves(@Path() watchId: string, @Queries() query: LineQuery): Promise<Readable> {
    return this.line(await this.services.games.watch(watchId), query);
  }

  /**
   * An animated SVG of up to 10,000 turns. It needs no token, so it works in an `<img>`.
   * @summary Replay a watched game
   */
  @Get('replay')
  @SuccessResponse(200, 'The animation.', 'image/svg+xml')
  async watchReplay(@Path() watchId: string, @Queries() query: ReplayQuery): Promise<Readable> {
    return this.replay(await this.services.games.watch(watchId), query);
  }

  /**
   * Server-sent events for an `EventSource`: `id` is the version, and `data` the game without its id.
   * It never ends, so Swagger UI shows only its first second; follow it with `curl -N`.
   * @summary Follow a watched game live
   */
  @Get('events')
  @SuccessResponse(200, 'The stream.')
  @Extension('x-stream', true)
  async watchEvents(
    @Path() watchId: string,
    @Header('Last-Event-ID') lastEventId?: string,
    @Query() scene?: boolean,
  ): Promise<void> {
    const first = await this.services.games.watch(watchId);
    this.events(first, { showsId: false, withScene: scene ?? false }, lastEventId);
  }
}
