import { invalid } from '../platform/errors';
import { formatCount } from '../platform/limits';
import type { Workers } from '../platform/workers/workers';
import { maxReplayTurns } from '../render/replay';
import type { GameHistory } from './history';
import { PLAY_JOBS, type StoredGame } from './stored-game';

/**
 * `text` is what the course's own program prints. `svg` and `png` are pictures.
 * For Boxed In, `xsb` is the standard glyphs and `layout` the course's digits.
 */
export enum BoardFormat {
  Text = 'text',
  Svg = 'svg',
  Png = 'png',
  Xsb = 'xsb',
  Layout = 'layout',
}

export interface BoardOptions {
  readonly format: BoardFormat;
  readonly turn?: number;
  readonly pad: boolean;
}

/** Shows a game's board, now or earlier, and its replay. */
export class Pictures {
  constructor(
    private readonly history: GameHistory,
    private readonly workers: Workers,
  ) {}

  async board(game: StoredGame, { format, turn, pad }: BoardOptions): Promise<string | Uint8Array> {
    const { definition } = game;
    const position = await this.history.positionAt(game, turn);
    if (format === BoardFormat.Text) return position.text(pad);
    if (format === BoardFormat.Svg || format === BoardFormat.Png) {
      const title = `${definition.title}, turn ${turn ?? game.turn}`;
      return this.workers.general.run(PLAY_JOBS, format, {
        kind: position.kind,
        deal: position.saveDeal(),
        title,
      });
    }
    const text = definition.formatBoard?.(position, format);
    if (text === undefined) {
      throw invalid('format', `${format} is not for ${definition.title}; use text, svg or png`);
    }
    return text;
  }

  async replay(game: StoredGame, from = 0, to = game.turn): Promise<string> {
    const start = await this.history.positionAt(game, from, 'from');
    if (to < from || to > game.turn) throw invalid('to', `must be from ${from} to ${game.turn}`);
    // Games state the limit of their deal. A later position with fewer pieces may show more.
    const most = Math.max(maxReplayTurns(game.start), maxReplayTurns(start));
    if (to - from > most) {
      const example = `from=${from}&to=${from + most}`;
      throw invalid(
        'to',
        `a replay of this game shows at most ${formatCount(most)} turns; ask for a range, as in ${example}`,
      );
    }
    const line = await this.history.moves(game, from, to);
    const title = `${game.definition.title}, turns ${from} to ${to}`;
    const pool = game.definition.snapshots ? this.workers.modules.search : this.workers.general;
    return pool.run(PLAY_JOBS, 'replay', {
      kind: start.kind,
      deal: start.saveDeal(),
      line,
      title,
      firstTurn: from,
    });
  }
}
