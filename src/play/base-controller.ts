import type { Readable } from 'node:stream';
import { BaseController, MEDIA } from '../app/base-controller';
import { Notation } from '../engine/notation';
import type { Outcome } from '../engine/position';
import { etagOf } from '../platform/http/etag';
import { COST } from '../platform/http/rate-limits';
import { BoardFormat } from './pictures';
import type { StoredGame } from './stored-game';
import type { BoardQuery, LineQuery, ReplayQuery } from './views';
import { type Game, presentGame } from './wire';

/** The ways to answer with a game, shared by its owner's routes and its watchers'. */
export abstract class BaseGameController extends BaseController {
  protected game(game: StoredGame, outcomes?: Outcome[]): Game {
    this.tag(game);
    return presentGame(game, outcomes);
  }

  protected tag({ head, position }: StoredGame): void {
    this.setHeader('ETag', etagOf(head.version));
    this.spend(Math.floor(position.rows * position.cols * COST.cell));
  }

  protected async board(
    game: StoredGame,
    { format = BoardFormat.Text, turn, pad = false }: BoardQuery,
  ): Promise<Readable> {
    const isPng = format === BoardFormat.Png;
    const isSvg = format === BoardFormat.Svg;
    if (isPng || isSvg) this.spend(isPng ? COST.png : COST.picture);
    const type = isPng ? MEDIA.png : isSvg ? MEDIA.svg : MEDIA.text;
    return this.content(type, await this.services.pictures.board(game, { format, turn, pad }));
  }

  protected async line(game: StoredGame, { notation = Notation.Keys }: LineQuery): Promise<Readable> {
    this.spend(game.turn * COST.key);
    return this.content(MEDIA.text, game.rules.formatLine(await this.services.history.moves(game), notation));
  }

  protected async replay(game: StoredGame, { from, to }: ReplayQuery): Promise<Readable> {
    this.spend(COST.png);
    return this.content(MEDIA.svg, await this.services.pictures.replay(game, from, to));
  }

  protected async events(
    load: () => Promise<StoredGame>,
    present: (game: StoredGame) => object,
    lastEventId: string | undefined,
  ): Promise<void> {
    const feed = { first: await load(), reload: load, present };
    this.request.context.streams.open(this.request, this.response, feed, lastEventId);
  }
}
