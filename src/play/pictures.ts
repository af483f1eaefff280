import { formatCount } from '../engine/limits';
import type { GameKind, Position } from '../engine/position';
import { BoxedIn } from '../games/boxed-in/rules/position';
import { makeXsb } from '../games/boxed-in/rules/xsb';
import { invalid } from '../platform/errors';
import type { Workers } from '../platform/workers/workers';
import { maxReplayTurns } from '../render/replay';
import type { GameHistory } from './history';
import type { Frozen } from './jobs';
import type { StoredGame } from './stored-game';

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

const NAMES: Readonly<Record<GameKind, string>> = { 'boxed-in': 'Boxed In', chaser: 'CHASER' };

/** Shows a game's board, now or earlier, and its replay. */
export class Pictures {
  constructor(
    private readonly history: GameHistory,
    private readonly workers: Workers,
  ) {}

  async board(game: StoredGame, { format, turn, pad }: BoardOptions): Promise<string | Uint8Array> {
    const position = turn === undefined ? game.position : await this.history.positionAt(game, turn);
    const title = `${NAMES[position.kind]}, turn ${turn ?? game.turn}`;
    if (format === BoardFormat.Text) return position.text(pad);
    if (format === BoardFormat.Svg) return this.workers.general.run('svg', { ...freeze(position), title });
    if (format === BoardFormat.Png) return this.workers.general.run('png', freeze(position));
    if (!(position instanceof BoxedIn)) {
      throw invalid('format', `${format} is for Boxed In; use text, svg or png`);
    }
    return format === BoardFormat.Xsb ? `${makeXsb(position.room())}\n` : position.room().layout;
  }

  async replay(game: StoredGame, from = 0, to = game.turn): Promise<string> {
    const start = await this.history.positionAt(game, from, 'from');
    if (to < from || to > game.turn) throw invalid('to', `must be from ${from} to ${game.turn}`);
    const most = maxReplayTurns(start);
    if (to - from > most) {
      const example = `from=${from}&to=${from + most}`;
      throw invalid(
        'to',
        `a replay of this game shows at most ${formatCount(most)} turns; ask for a range, as in ${example}`,
      );
    }
    const line = await this.history.moves(game, from, to);
    const title = `${NAMES[start.kind]}, turns ${from} to ${to}`;
    return this.workers.general.run('replay', { ...freeze(start), line, title, firstTurn: from });
  }
}

function freeze(position: Position): Frozen {
  return { kind: position.kind, deal: position.saveDeal() };
}
