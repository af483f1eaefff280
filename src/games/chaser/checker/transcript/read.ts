import { type Block, splitBlocks } from './blocks';
import { type Board, boardsOf, cutPictures, type Extent, type Picture } from './boards';
import { readEnergies } from './energy-line';
import { stylesOf } from './styles';

/** A board, with what was printed around it. */
export interface Screen extends Board {
  readonly energy: number | undefined;
  readonly isPrompted: boolean;
  /** How many keys had been pressed, where the transcript marks them. Otherwise 0. */
  readonly keysBefore: number;
}

export interface Reading {
  readonly extent: Extent;
  /** At least one. */
  readonly screens: readonly Screen[];
  /** The program surely took no key after its last screen. */
  readonly endsWithoutAsking: boolean;
}

/** Stands on a line of its own for each key, in a transcript that gridref recorded. */
export const KEY_MARK = '␞';

/** Each way to read a transcript's first `most` boards, likeliest first; none if it shows no board. */
export function* readTranscript(transcript: string, most: number): Generator<Reading> {
  const blocks = splitBlocks(transcript);
  let marks = 0;
  const keysBefore = blocks.map(({ text }) => (marks += Number(text === KEY_MARK)));
  // Of the boards between two keys, a person goes by the last.
  const isLastForKey = ({ block }: Picture, at: number, all: readonly Picture[]): boolean =>
    marks === 0 || at === all.length - 1 || keysBefore[block] < keysBefore[all[at + 1].block];
  for (const style of stylesOf(blocks)) {
    for (const shown of cutPictures(blocks, style, marks === 0 ? most : Infinity)) {
      const pictures = shown.filter(isLastForKey);
      const { extent, boards } = boardsOf(pictures, style);
      if (boards[0].players.length === 0) continue;
      const gaps = textAround(pictures, blocks);
      const prompts = gaps.map(hasPrompt);
      for (const energies of readEnergies(gaps)) {
        const screens = boards.map(({ players, targets, obstacles }, at) => ({
          players,
          targets,
          obstacles,
          energy: energies[at],
          isPrompted: prompts[at] || prompts[at + 1],
          keysBefore: keysBefore[pictures[at].block],
        }));
        yield { extent, screens, endsWithoutAsking: endsWithoutAsking(gaps) };
      }
    }
  }
}

/** Between two boards, only this much text next to each is read. */
const NEAR_LINES = 40;
const MAX_LINE_LENGTH = 400;

/** The text before each picture, and after the last. */
function textAround(pictures: readonly Picture[], blocks: readonly Block[]): string[] {
  const ends = [...pictures.map(({ block }) => block + 1), blocks.length];
  return ends.map((end, index) => {
    const between = blocks.slice(index === 0 ? 0 : ends[index - 1], end);
    between.splice(NEAR_LINES, between.length - 2 * NEAR_LINES);
    return between.map(({ text }) => text.slice(-MAX_LINE_LENGTH)).join('\n');
  });
}

const ASKING_WORDS =
  /\b(?:move(?:ment)?|direction|dir|enter|choose|choice|input|keys?|press|type|command|option|action|select|controls|quit|exit|wasd|wsad|your (?:turn|go))\b|\bw\b.{0,40}\b[as]\b/i;
const ASKING_SIGN = /[>?»❯$](?! *-?\d+ *$)|^[>?]|:(?: *$| *[A-Z][a-z]| +0 +1)/;
const HEADING = /legend|player|board|grid|map/i;
/** Enough of a line to know it again, whatever is printed after it: its first word or sign. */
const OPENING = /[a-z]{1,6}|[^a-z\d\s]/i;
const MIN_PROMPTS_SEEN = 2;

function promptLines(gap: string): string[] {
  return gap
    .split('\n')
    .filter((line) => ASKING_WORDS.test(line) || (ASKING_SIGN.test(line) && !HEADING.test(line)));
}

function hasPrompt(gap: string): boolean {
  return promptLines(gap).length > 0;
}

/**
 * Whether the last board lacks the prompt that follows all the others: then the program took no key
 * after it. Text that also stands before the first board may be a heading, and proves nothing.
 */
function endsWithoutAsking(gaps: readonly string[]): boolean {
  const [before, ...between] = gaps;
  const after = between.pop() ?? '';
  if (between.length < MIN_PROMPTS_SEEN) return false;
  const openings = promptLines(gaps[1])
    .slice(0, 20)
    .flatMap((line) => OPENING.exec(line)?.[0] ?? [])
    .filter((opening) => between.every((gap) => gap.includes(opening)));
  return (
    openings.length > 0 && !openings.some((opening) => before.includes(opening) || after.includes(opening))
  );
}
