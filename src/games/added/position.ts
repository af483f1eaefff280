import { z } from 'zod';
import { joinLines, setCell, type Size, splitRows } from '../../engine/grid';
import { ControlKey, type Direction, type Move } from '../../engine/keys';
import { Outcome, type Position, type Status, type Step } from '../../engine/position';
import { openRng, type RandomSeed } from '../../engine/random';
import type { Figure } from '../../engine/scene';
import type { Figures, Layout } from './answers';
import { ModuleFault, type Rules } from './rules';
import { type Settings, wordsOf } from './settings';

/** What no move changes. */
interface Setup extends Size {
  readonly randomSeed: RandomSeed;
  /** The board's glyphs as they were dealt. */
  readonly glyphs: string;
}

const SETUP = z.object({
  rows: z.number(),
  cols: z.number(),
  randomSeed: z.union([z.object({ seed: z.number() }), z.object({ secret: z.string() })]),
  glyphs: z.string(),
});

/** Copying this much of a state costs about as much as moving one piece of a built-in game. */
const STATE_LENGTH_PER_COST = 30;

/** A moment of an added game. Blocked keys are not logged. */
export class AddedPosition implements Position {
  readonly status: Status;
  private shown?: { readonly layout: Layout; readonly figures: Figures };

  private constructor(
    readonly rules: Rules,
    readonly setup: Setup,
    /** The module's state, as JSON. */
    private readonly state: string,
    /** The draws made so far from the game's random stream. */
    private readonly draws: number,
  ) {
    this.status = rules.status(state);
  }

  /** `settings` have been read by the rules. */
  static deal(rules: Rules, settings: Settings, randomSeed: RandomSeed): AddedPosition {
    const rng = openRng(randomSeed);
    const state = rules.deal(settings, rng);
    const { rows, cols, glyphs } = rules.layout(state);
    return new AddedPosition(rules, { rows, cols, randomSeed, glyphs }, state, rng.draws);
  }

  static loadDeal(rules: Rules, deal: string): AddedPosition {
    const [setup, saved] = deal.split('\n');
    return AddedPosition.read(rules, SETUP.parse(JSON.parse(setup)), saved);
  }

  private static read(rules: Rules, setup: Setup, saved: string): AddedPosition {
    const space = saved.indexOf(' ');
    return new AddedPosition(rules, setup, saved.slice(space + 1), Number(saved.slice(0, space)));
  }

  get kind(): string {
    return this.rules.module.kind;
  }

  get rows(): number {
    return this.setup.rows;
  }

  get cols(): number {
    return this.setup.cols;
  }

  get player(): number {
    return this.layout.player;
  }

  get turnCost(): number {
    return Math.ceil(this.state.length / STATE_LENGTH_PER_COST);
  }

  get layout(): Layout {
    return this.show().layout;
  }

  /** The module's figures, and the seed unless it is secret. */
  get details(): Figures {
    const { randomSeed } = this.setup;
    return { ...this.show().figures, ...('seed' in randomSeed && { seed: randomSeed.seed }) };
  }

  get figures(): Figure[] {
    return Object.entries(this.show().figures).map(([name, value]) => ({
      label: wordsOf(name)
        .trim()
        .replace(/^./, (letter) => letter.toUpperCase()),
      value: String(value),
    }));
  }

  /** The same for two positions of a game only if the same future lies ahead of both. */
  get identity(): string {
    return `${this.draws} ${this.state}`;
  }

  /** A key that draws always takes a turn. Otherwise `legalMoves` would tell what chance will do next. */
  step(move: Move): Step<AddedPosition> {
    const rng = openRng(this.setup.randomSeed, this.draws);
    const state = move === ControlKey.Quit ? this.state : this.rules.step(this.state, move, rng);
    if (state === this.state && rng.draws === this.draws) {
      return { position: this, outcome: Outcome.Blocked, logged: '' };
    }
    const position = new AddedPosition(this.rules, this.setup, state, rng.draws);
    return { position, outcome: Outcome.Moved, logged: move };
  }

  isBlocked(direction: Direction): boolean {
    try {
      return this.step(direction).outcome === Outcome.Blocked;
    } catch (error) {
      // The game can still be shown. The fault is reported when that key is pressed.
      if (error instanceof ModuleFault) return false;
      throw error;
    }
  }

  board(): string[] {
    const { glyphs, pieces, player } = this.layout;
    const { all, player: playerTile } = this.rules.tiles;
    const rows = splitRows(glyphs, this.cols);
    const upwards = pieces.toSorted((a, b) => all.indexOf(a.tile) - all.indexOf(b.tile));
    for (const { tile, cell } of upwards) setCell(rows, cell, tile.glyph);
    setCell(rows, player, playerTile.glyph);
    return rows;
  }

  text(): string {
    return joinLines([...this.board(), ...this.figures.map(({ label, value }) => `${label}: ${value}`)]);
  }

  saveDeal(): string {
    const { rows, cols, randomSeed, glyphs } = this.setup;
    return `${JSON.stringify({ rows, cols, randomSeed, glyphs })}\n${this.save()}`;
  }

  /** It draws the position first, so that one that the module cannot show is never stored. */
  save(): string {
    this.show();
    return this.identity;
  }

  restore(saved: string): AddedPosition {
    return AddedPosition.read(this.rules, this.setup, saved);
  }

  private show(): { readonly layout: Layout; readonly figures: Figures } {
    const { rules, state, setup } = this;
    return (this.shown ??= { layout: rules.layout(state, setup), figures: rules.figures(state) });
  }
}
