import { ControlKey } from '../../../../engine/keys';
import type { Activity } from '../../../../platform/process/activity';
import type { Conversation, Reply } from '../../../../platform/process/conversation';
import { energyChange } from '../judge/player';
import type { PlannedGame } from '../plan';
import type { ChaserRunSettings } from '../run';
import { findGlyphs, type Glyphs } from '../transcript/glyphs';
import { Bot, isArrest, type Observation, observe } from './bot';
import { Opening } from './opening';
import {
  answersToPause,
  asksForMove,
  isPause,
  linesOf,
  offersAnotherGame,
  questionIn,
  soundsFinal,
  wordingOf,
} from './questions';

/** What has been learnt about a program, and holds for all of its games. */
export interface ProgramProfile {
  glyphs?: Glyphs;
  /** Whether a board has been seen, which settles the glyphs. */
  hasShownBoard: boolean;
  /** The prompts at which it has waited for input, for systems that cannot show a blocked read. */
  readonly waitsAt: Set<string>;
  readonly wrongAnswers: Map<string, number>;
}

export function newProfile(): ProgramProfile {
  return { hasShownBoard: false, waitsAt: new Set(), wrongAnswers: new Map() };
}

export interface PlayOptions {
  readonly isUpperCase: boolean;
  readonly seed: number;
  /** How much of its own time the program may take over a reply. */
  readonly replyMs: number;
  /** For the whole check, on the clock of `performance.now`. */
  readonly deadline: number;
}

/** All that a program printed from one key to the next, or from its first board to the first key. */
export interface Exchange {
  text: string;
  showsBoard: boolean;
  /** It ends at the usual prompt for a move, with no word of the game being over. */
  asksForMove: boolean;
}

const MAX_OPENING_ANSWERS = 30;
const MAX_ANSWERS_IN_A_TURN = 8;
/** Enough to see the board change, if the program takes moves after the end. */
const KEYS_AFTER_END = 2;
/** How long a silence means that the program waits for input, where the system cannot tell, or that it has ended. */
const SILENCE_MS = { known: 20, swallowed: 200, unknown: 1_200, closing: 400 };

/** Plays one game as a person would: it waits until the program asks, reads what is shown, and answers. */
export class LiveGame {
  readonly exchanges: Exchange[] = [];
  keys = '';
  /** How the program's last reply ended, or that it was left as it began another game. */
  state: Reply['state'] | 'left' = 'asking';
  /** Whether the program said that the game was over, when it should have been. */
  hasSaidEnd = false;
  /** Whether a game that showed no board might show one with other answers. */
  mayRetry = false;
  firstSeen?: Observation;
  /** The settings that the program was given, on its command line or when it asked. */
  settings: ChaserRunSettings = {};
  /** Whether the program would still take a move. */
  wantsMove = false;
  /** How much of its own time the program took over its last reply, up to the limit. */
  lastReplyMs = 0;
  private readonly opening: Opening;
  private readonly bot: Bot;
  private readonly movePrompts = new Set<string>();
  private readonly usualLines = new Set<string>();
  /** The last lines of text that the program printed. */
  private lines: string[] = [];
  private isOver = false;

  constructor(
    private readonly conversation: Conversation,
    private readonly game: PlannedGame,
    private readonly profile: ProgramProfile,
    private readonly options: PlayOptions,
  ) {
    this.opening = new Opening(game.settings, profile.wrongAnswers);
    this.bot = new Bot(game, options.seed);
  }

  /** Plays from the first board to the end, and a little beyond if the program lets it. */
  async play(): Promise<void> {
    let seen = this.firstSeen;
    if (!seen) return;
    let isAsked = await this.clearPauses(this.exchanges[0]);
    seen = this.read(this.exchanges[0], this.settings.energy) ?? seen;
    while (isAsked && !this.isOver) {
      const key = this.bot.next(seen);
      const hasArrested: boolean = key !== undefined && isArrest(seen, key);
      const energy: number | undefined =
        seen.energy === undefined ? undefined : seen.energy + energyChange(hasArrested);
      this.isOver = key === undefined || (hasArrested && seen.targets.length === 1) || (energy ?? 1) <= 0;
      const exchange = await this.press(key ?? ControlKey.Quit);
      isAsked = await this.clearPauses(exchange);
      seen = this.read(exchange, energy) ?? seen;
      this.isOver = key === undefined || seen.targets.length === 0 || (seen.energy ?? 1) <= 0;
    }
    for (let more = 0; isAsked && this.state === 'asking' && more < KEYS_AFTER_END; more++) {
      const exchange = await this.press(this.bot.anyMove(seen));
      isAsked = await this.clearPauses(exchange);
      seen = this.read(exchange) ?? seen;
    }
    this.wantsMove = isAsked;
  }

  /** Gets as far as the first board. `passed` holds the settings that the command line gave. */
  async open(passed: ChaserRunSettings): Promise<void> {
    const { profile, opening } = this;
    for (let answers = 0, text = await this.hear(); ; answers++) {
      this.settings = { ...passed, ...opening.given };
      const glyphs = profile.hasShownBoard ? profile.glyphs : findGlyphs(text, this.settings);
      this.firstSeen = observe(text, glyphs);
      if (this.firstSeen) {
        Object.assign(profile, { glyphs, hasShownBoard: true });
        this.exchanges.push({ text, showsBoard: true, asksForMove: false });
        return;
      }
      const mayAnswer = this.state === 'asking' && answers < MAX_OPENING_ANSWERS;
      const answer = mayAnswer ? opening.answer(linesOf(text)) : undefined;
      if (answer === undefined) {
        // Once some answers have led to a board, it is the settings that the program refuses.
        const wasStopped = this.state === 'stuck' || this.state === 'late';
        this.mayRetry = !profile.hasShownBoard && !mayAnswer && !wasStopped && opening.blameLastChoice();
        return;
      }
      text = await this.hear(answer);
    }
  }

  private async press(key: string): Promise<Exchange> {
    const { isUpperCase } = this.options;
    if (!this.isOver || this.movePrompts.size === 0) this.movePrompts.add(this.prompt());
    this.keys += key;
    let text = await this.hear(isUpperCase ? key.toUpperCase() : key);
    // A program may take its moves in one case, and q in the other.
    if (key === 'q' && this.state === 'asking' && this.movePrompts.has(this.prompt())) {
      text += `\n${await this.hear(isUpperCase ? 'q' : 'Q')}`;
    }
    const exchange = { text, showsBoard: false, asksForMove: false };
    this.exchanges.push(exchange);
    return exchange;
  }

  /** Answers whatever stands between a key and the next, and says whether the program then wants a move. */
  private async clearPauses(exchange: Exchange): Promise<boolean> {
    // A pause may say nothing, or say it on standard error.
    if (this.state === 'asking' && exchange.text.trim() === '') exchange.text += await this.hear('');
    const tried = new Map<string, number>();
    for (let answers = 0; this.state === 'asking' && answers < MAX_ANSWERS_IN_A_TURN; answers++) {
      if (this.movePrompts.has(this.prompt()) && !isPause(questionIn(this.lines))) return true;
      const question = questionIn(this.lines);
      const isFirst = this.keys === '';
      if (!isFirst && offersAnotherGame(question)) return false;
      if (this.isOver && !isPause(question)) return false;
      const times = tried.get(question) ?? 0;
      const answer = this.answersTo(question, exchange).at(times);
      if (answer === undefined) return !this.isOver;
      tried.set(question, times + 1);
      exchange.text += `\n${await this.hear(answer)}`;
    }
    return this.state === 'asking' && !this.isOver;
  }

  private answersTo(question: string, { text }: Exchange): string[] {
    if (isPause(question)) return answersToPause(question);
    if (asksForMove(question)) return [];
    if (this.keys === '') return offersAnotherGame(question) ? ['y'] : [];
    // A message and no board may be a pause that does not say so. If it wants a move, Enter does no harm.
    return observe(text, this.profile.glyphs) ? [] : [''];
  }

  /** Completes the record of an exchange, and gives the board that it ends with. */
  private read(exchange: Exchange, energy?: number): Observation | undefined {
    const { glyphs } = this.profile;
    const lines = linesOf(exchange.text);
    const closing = this.isOver ? this.closingLine(lines) : undefined;
    if (!this.isOver && this.keys.length <= 1) for (const line of lines) this.usualLines.add(wordingOf(line));
    this.hasSaidEnd ||= closing !== undefined;
    exchange.asksForMove = this.state === 'asking' && !this.hasSaidEnd && this.movePrompts.has(this.prompt());

    let seen = observe(exchange.text, glyphs, energy);
    if (closing !== undefined && seen && this.isNewGame(seen)) {
      exchange.text = exchange.text.slice(0, Math.max(0, exchange.text.indexOf(closing))) + closing;
      this.state = 'left';
      seen = observe(exchange.text, glyphs, energy);
    }
    exchange.showsBoard = seen !== undefined;
    return seen;
  }

  private closingLine(lines: readonly string[]): string | undefined {
    return lines.find((line) => soundsFinal(line) && !this.usualLines.has(wordingOf(line)));
  }

  /** Some programs deal again without asking. */
  private isNewGame({ energy, targets }: Observation): boolean {
    const first = this.firstSeen;
    return !this.keys.includes('q') && energy === first?.energy && targets.length === first?.targets.length;
  }

  private prompt(): string {
    return wordingOf(this.lines.at(-1));
  }

  private async hear(answer?: string): Promise<string> {
    const { conversation, options } = this;
    if (answer !== undefined) conversation.say(answer);
    const ownMsBefore = conversation.ownMs;
    const { text, state } = await conversation.listen(options.replyMs, (soFar, activity) =>
      this.silenceLimitMs(soFar, activity, answer),
    );
    this.lastReplyMs = Math.min(options.replyMs, conversation.ownMs - ownMsBefore);
    const lines = linesOf(text.slice(-20_000));
    if (lines.length > 0) this.lines = lines;
    if (state === 'asking' && lines.length > 0) this.profile.waitsAt.add(this.prompt());
    this.state = state;
    return text;
  }

  private silenceLimitMs(text: string, activity: Activity, answer?: string): number {
    if (activity === 'running' && !this.isOver) return Infinity;
    const lines = linesOf(text.slice(-2_000));
    if (activity === 'running' || activity === 'asleep') {
      return this.isOver && this.closingLine(lines) !== undefined ? SILENCE_MS.closing : Infinity;
    }
    if (text === '' && answer === undefined) {
      return activity === 'idle' ? SILENCE_MS.unknown : 4 * SILENCE_MS.unknown;
    }
    if (text === '' && answer === '') return SILENCE_MS.swallowed;
    if (lines.length === 0 || !this.profile.waitsAt.has(wordingOf(lines.at(-1)))) return SILENCE_MS.unknown;
    if (this.isOver) return SILENCE_MS.swallowed;
    return activity === 'idle' ? 0 : SILENCE_MS.known;
  }
}
