import { type Block, splitBlocks } from './blocks';
import { type Board, boardsOf, type Extent } from './boards';
import { readEnergies } from './energy-line';
import { cutPictures, type Picture } from './pictures';
import { endsWithoutAsking, hasPrompt } from './prompts';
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
