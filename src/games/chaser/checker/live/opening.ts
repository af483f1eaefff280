import { CHASER_DEFAULTS } from '../../rules/deal';
import { type ChaserRunSettings, SETTING_NAMES, type SettingName } from '../run';
import {
  answersToPause,
  isPause,
  isShare,
  questionIn,
  settingsAskedIn,
  settingsNamedIn,
  wordingOf,
} from './questions';

/** How often a program is started again, after a wrong choice in a menu made it exit. */
export const MAX_WAYS_THROUGH_MENUS = 8;

const PLAY = /(?<!how to |to re)\b(?:play|start|begin|new game|easy|normal)\b/i;
const OTHER_CHOICE = /\b(?:quit|exit|leave|help|instructions|rules)\b/i;
/** A choice stands on a line of its own, or apart from the others on one line. */
const BETWEEN_CHOICES = /[\n,;|]|\s(?:or|\/)\s|\s(?=[[(]?\w[.)\]]\s)|\s(?=[[(]\w[\])])/;
const KEY = /(?<![\w'’])\w(?![\w'’])|(?<=['"])\w{1,8}(?=['"])/g;
const YES_OR_NO = /\by(?:es)? ?(?:\/|or) ?no?\b/i;
const LAST_RESORTS = ['1', 'y', '', 'p', 's', 'n', 'play', 'start', 'yes', '2'];
/** The answer where a percentage of the cells is asked for. The count that results is not judged. */
const PERCENT = '8';

/** Answers what a program asks before its first board: menus, settings, a name, or only Enter. */
export class Opening {
  /** The settings that were asked for, as they were given. */
  readonly given: ChaserRunSettings = {};
  private readonly asked = new Map<string, number>();
  private question: readonly string[] = [];
  private lastChoice?: string;

  /** `wrongAnswers` counts, for each question, the first answers that made the program exit in earlier games. */
  constructor(
    private readonly wanted: ChaserRunSettings,
    private readonly wrongAnswers: Map<string, number>,
  ) {}

  /** Undefined once there is nothing left to try. A program that says nothing still waits at its last question. */
  answer(lines: readonly string[]): string | undefined {
    const isSilent = lines.length === 0;
    // "Invalid choice" does not repeat the choices.
    const isRefusal =
      lines.length <= 2 &&
      /\b(?:invalid|wrong|again|error|not a)\b/i.test(lines.join(' ')) &&
      settingsNamedIn(questionIn(lines)).every((name) => name === 'size' || name in this.given);
    if (!isSilent && !(isRefusal && this.question.length > 0)) this.question = lines;
    const question = questionIn(this.question);
    const wording = this.question.slice(-3).map(wordingOf).join('\n');
    const times = this.asked.get(wording) ?? 0;
    this.asked.set(wording, times + 1);

    const isMenu = /^\W*\w[.):\]]/.test(question) || (PLAY.test(question) && OTHER_CHOICE.test(question));
    const isSetting = !isMenu && !YES_OR_NO.test(question) && !/\b(?:press|hit)\b/i.test(question);
    const setting = isSetting ? this.answerSetting(question, times, isSilent) : undefined;
    if (setting !== undefined) return setting;
    this.lastChoice = wording;
    return choicesFor(this.question).at((this.wrongAnswers.get(wording) ?? 0) + times);
  }

  /** Records the last menu answer as wrong. False if there was none, so that a retry would go the same way. */
  blameLastChoice(): boolean {
    if (this.lastChoice === undefined) return false;
    const tried = (this.wrongAnswers.get(this.lastChoice) ?? 0) + (this.asked.get(this.lastChoice) ?? 0);
    this.wrongAnswers.set(this.lastChoice, tried);
    return true;
  }

  private answerSetting(question: string, times: number, isSilent: boolean): string | undefined {
    const outsideBrackets = settingsAskedIn(question.replace(/\(.*?\)|\[.*?\]/g, ''));
    const inBrackets = settingsNamedIn(question);
    const isOnlySize = outsideBrackets.join() === 'size' && inBrackets.length > 1;
    const named = outsideBrackets.length > 0 && !isOnlySize ? outsideBrackets : inBrackets;
    if (named.length === 0 || times > 2) return undefined;
    if (named.length === 1 && isShare(question)) {
      return /\b0\.\d|\b0 ?(?:-|to|and) ?1\b/.test(question) ? '0.08' : PERCENT;
    }

    const isSize = named.join() === 'size';
    const all = isSize
      ? [isSilent ? ('cols' as const) : ('rows' as const)]
      : named.filter((name) => name !== 'size');
    // "How many targets on the 12 rows?" asks only for what is still open.
    const open = all.filter((name) => this.given[name] === undefined);
    const names = times === 0 && open.length > 0 ? open : all;
    return names.map((name) => this.give(name, times > 0 && !isSilent, names.length === 1)).join(' ');
  }

  /** After a refusal, the brief's default is the likeliest to be taken. */
  private give(name: SettingName, wasRefused: boolean, isAlone: boolean): number {
    const value = (wasRefused ? undefined : this.wanted[name]) ?? CHASER_DEFAULTS[name];
    const { least, most } = boundsIn(isAlone ? questionIn(this.question) : '');
    return (this.given[name] = Math.min(Math.max(value, least), most));
  }
}

function boundsIn(question: string): { least: number; most: number } {
  const range = /(\d+) ?(?:-|–|\.\.+|to|and) ?(\d+)/.exec(question);
  const least = range?.[1] ?? /(?:\bmin\w*|at least|>=)\W{0,3}(\d+)/i.exec(question)?.[1];
  const most = range?.[2] ?? /(?:\bmax\w*|at most|up to|<=)\W{0,3}(\d+)/i.exec(question)?.[1];
  return { least: Number(least ?? 0), most: Number(most ?? Infinity) };
}

/** The answers worth trying, likeliest first. */
function choicesFor(lines: readonly string[]): string[] {
  const question = questionIn(lines);
  // A program that asks nothing may be reading its settings.
  if (lines.length === 0) return ['', SETTING_NAMES.map((name) => CHASER_DEFAULTS[name]).join(' '), '1'];
  if (YES_OR_NO.test(question)) {
    const declines = OTHER_CHOICE.test(question) || /\b(?:load|custom\w*|change|colou?rs?)\b/i.test(question);
    return declines ? ['n', 'y', 'no', 'yes'] : ['y', 'n', 'yes', 'no'];
  }
  if (/\bname\b/i.test(question)) return ['Sam', ...LAST_RESORTS];
  const choices = lines.slice(-12).join('\n').split(BETWEEN_CHOICES);
  // "(P)lay" is the word play, and the key P.
  const toPlay = choices.filter((choice) => PLAY.test(choice.replace(/[[\]()]/g, '')));
  const keys = toPlay.flatMap(
    (choice) =>
      choice
        .replace(/'(\w)'/g, ' $1 ')
        .match(KEY)
        ?.slice(0, 1) ?? [],
  );
  const inBothCases = keys.flatMap((key) => [key, key.toLowerCase()]);
  const isOnlyPause =
    isPause(question) && (keys.length === 0 || /\b(?:enter|return|any \w+)\W+to\b/i.test(question));
  return isOnlyPause ? answersToPause(question) : [...new Set([...inBothCases, ...LAST_RESORTS])];
}
