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
