import type { SettingName } from '../run';
import { splitBlocks } from '../transcript/blocks';

const PAUSE =
  /\bany (?:key|button|char|letter)|\b(?:to|then) (?:continue|proceed|go on|carry on|resume|begin|start)\b|\b(?:press|hit|push|tap|strike)\W+(?:the\W+)?(?:enter|return|space)|\bpaused?\b|[[<(]enter[\]>)]/i;
const ASKS_FOR_MOVE =
  /\bw\b.{0,40}\b[as]\b|wasd|wsad|\b(?:your|next|enter(?: a)?|choose a) (?:move|direction)\b|^\W*(?:move|direction)\b/i;
const GOES_ON = /\b(?:continue|proceed|begin|start)\b/i;
const OFFERS_ANOTHER =
  /\b(?:play|go) again|\banother (?:game|round|go)\b|\b(?:replay|restart|rematch|new game|main menu)\b|\by(?:es)? ?(?:\/|or) ?no?\b/i;
const END_WORDS =
  /\b(?:wins?|winner|won|los[et]|victory|defeat(?:ed)?|over|end(?:ed)?|out of|no (?:more )?energy|exhausted|depleted|congrat\w*|all (?:the )?targets|(?:good)?bye|thanks?|died|dead)\b/i;
const NAMED_KEY = /\b(?:press|hit|type|enter|input)\s+(?:['"[<(](\w{1,8})['"\]>)]|(\w)\s+to\b)/i;

/** The lines of text in some output, without its boards. */
export function linesOf(output: string): string[] {
  return splitBlocks(output)
    .filter(({ text }) => text.trim() !== '')
    .map(({ text, joined }) => (text + joined).trim());
}

/** A line without what changes from turn to turn, so that it can be known again. */
export function wordingOf(line = ''): string {
  return line.replace(/[^\p{L}>?:]/gu, '');
}

/** The last line with words in it: a bare `>` may follow a question. */
export function questionIn(lines: readonly string[]): string {
  return lines.findLast((line) => /\p{L}{2}/u.test(line)) ?? '';
}

/** "Type w, a, s or d and press Enter" is no pause. */
export function isPause(question: string): boolean {
  return PAUSE.test(question) && (GOES_ON.test(question) || !ASKS_FOR_MOVE.test(question));
}

export function asksForMove(question: string): boolean {
  return ASKS_FOR_MOVE.test(question) && !isPause(question);
}

/** What to try in turn at a pause. `cin >> key` swallows Enter, and wants a character. */
export function answersToPause(question: string): string[] {
  const match = NAMED_KEY.exec(question);
  const named = match?.at(1) ?? match?.at(2);
  return [
    ...(named === undefined || /^(?:enter|return|space|any)/i.test(named) ? [] : [named]),
    '',
    '',
    'c',
    '1',
  ];
}

export function offersAnotherGame(question: string): boolean {
  return OFFERS_ANOTHER.test(question);
}

export function soundsFinal(line: string): boolean {
  return END_WORDS.test(line);
}

/** `size` is one number for a square board, or two that are not named. */
export type SettingWord = SettingName | 'size';

const WORDS: readonly (readonly [SettingWord, RegExp])[] = [
  ['rows', /\b(?:n|num)?(?:rows?|height|tall|high)\b/],
  ['cols', /\b(?:n|num)?(?:cols?|columns?|width|wide)\b/],
  ['obstacles', /\b(?:n|num)?(?:obs|obst\w*|walls?|rocks?|blocks?|barriers?|immovables?)\b/],
  ['targets', /\b(?:n|num)?(?:targets?|enem(?:y|ies)|prey|criminals?|suspects?|thieves)\b/],
  ['energy', /\b(?:energy|fuel|stamina)\b/],
  ['size', /\b(?:size|dimensions?)\b/],
];

/** The settings that a question or a usage line names, in its order. */
export function settingsNamedIn(text: string): SettingWord[] {
  const words = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();
  return WORDS.map(([name, pattern]) => ({ name, at: words.search(pattern) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ name }) => name);
}

const ASKS = /\b(?:enter|input|type|choose|how|what)\b/i;
/** Begins a phrase that only explains, unless a list goes on after it. */
const ASIDE = /\b(?:to|for|on|in|per|that|you)\b(?!.*(?:\b(?:and|then|followed)\b|,))/i;

/** "Each target gives 10 energy. Enter the energy to catch the targets with:" asks only for the energy. */
export function settingsAskedIn(question: string): SettingWord[] {
  const sentences = question.split(/(?<=[.!?]) +(?=[A-Z])/).filter((one) => ASKS.test(one));
  const phrases = [...sentences, question].flatMap((one) => one.split(ASIDE)).map(settingsNamedIn);
  return phrases.find((names) => names.length > 0) ?? [];
}

/** Whether the text asks for a share of the cells, and not for a count. */
export function isShare(text: string): boolean {
  return /%|percent|pct|density|chance|probab/i.test(text);
}
