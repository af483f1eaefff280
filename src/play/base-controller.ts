import type { Readable } from 'node:stream';
import type { Request } from 'express';
import type { GameContext } from '../engine/game-definition';
import { Notation } from '../engine/notation';
import type { GameKind, Outcome, Position } from '../engine/position';
import type { Scene } from '../engine/scene';
import { BaseController } from '../platform/http/base-controller';
import { etagOf } from '../platform/http/headers';
import { MEDIA } from '../platform/http/send-json';
import type { Drills } from './drills/service';
import type { EventStreams } from './event-streams';
import type { View } from './game-feed';
import type { Hints } from './hints';
import type { GameHistory } from './history';
import type { Moves } from './moves';
import { BoardFormat, type Pictures } from './pictures';
import type { BoardQuery, LineQuery, ReplayQuery, SceneQuery } from './request-wire';
import type { Games } from './service';
import type { StoredGame } from './stored-game';
import { type Game, presentGame } from './wire';

/** What the controllers of play/ and of the games need. */
export interface PlayServices extends GameContext {
  readonly games: Games;
  readonly moves: Moves;
  readonly history: GameHistory;
  readonly pictures: Pictures;
  readonly hints: Hints;
  readonly drills: Drills;
}

/** The ways to answer with a game, shared by its owner's routes and its watchers'. */
export abstract class BaseGameController extends BaseController<PlayServices> {
  private readonly streams: EventStreams;

  constructor(
    request: Request,
    context: { readonly services: PlayServices; readonly streams: EventStreams },
  ) {
    super(request, context);
    this.streams = context.streams;
  }

  protected async create(
    kind: GameKind,
    body: object,
    { key, scene }: { key?: string; scene?: boolean },
    deal: () => Position | Promise<Position>,
  ): Promise<Game> {
    const game = await this.services.games.create(
      this.caller,
      deal,
      this.idempotencyKey(key, `${kind}/games`, body),
    );
    this.setHeader('Location', `/v1/games/${game.origin.id}`);
    return this.game(game, scene);
  }

  protected game(game: StoredGame, withScene?: boolean, outcomes?: Outcome[]): Game {
    this.tag(game);
    return presentGame(game, withScene, outcomes);
  }

  protected tag({ head }: StoredGame): void {
    this.setHeader('ETag', etagOf(head.version));
  }

  protected async scene(game: StoredGame, { turn }: SceneQuery): Promise<Scene> {
    const position = await this.services.history.positionAt(game, turn);
    return game.definition.scene(position);
  }

  protected async board(
    game: StoredGame,
    { format = BoardFormat.Text, turn, pad = false }: BoardQuery,
  ): Promise<Readable> {
    const isPng = format === BoardFormat.Png;
    const isSvg = format === BoardFormat.Svg;
    const type = isPng ? MEDIA.png : isSvg ? MEDIA.svg : MEDIA.text;
    return this.content(type, await this.services.pictures.board(game, { format, turn, pad }));
  }

  protected async line(game: StoredGame, { notation = Notation.Keys }: LineQuery): Promise<Readable> {
    return this.content(MEDIA.text, await this.services.history.line(game, notation));
  }

  protected async replay(game: StoredGame, { from, to }: ReplayQuery): Promise<Readable> {
    return this.content(MEDIA.svg, await this.services.pictures.replay(game, from, to));
  }

  protected events(first: StoredGame, view: View, lastEventId: string | undefined): void {
    this.streams.open(this.request, this.response, { first, view, lastEventId });
  }
}
