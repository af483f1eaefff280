import type { Budget } from '../budget';
import type { CollectionDraft } from '../collection';
import { type Block, BoardFinder } from './blocks';
import { scanLines } from './lines';
import { isWritten, moveListsOf, type Note, NoteKind, readNotes, valueOf } from './notes';
import { assignNotes } from './titles';

const MAX_HEADLINE_LENGTH = 60;
const KEYS_WITH_FIELDS = ['collection', 'title', 'author'];

/** Reads the text formats (.sok, .xsb, .txt), which differ only in how much they say around the boards. */
export function readSok(text: string, budget: Budget): CollectionDraft {
  const lines = scanLines(text, budget.lines);
  const finder = new BoardFinder(lines, budget.cells);
  const blocks: Block[] = [];
  const gaps: Note[][] = [];
  for (const block of finder.blocks()) {
    budget.levels.spend(1);
    gaps.push(readNotes(lines.slice(blocks.at(-1)?.end ?? 0, block.start), true));
    blocks.push(block);
  }
  gaps.push(readNotes(lines.slice(blocks.at(-1)?.end ?? lines.length), false));

  const { header, boards } = assignNotes(gaps);
  const author = valueOf(header, 'author');
  return {
    ...describe(header),
    author: author || valueOf(header, 'copyright'),
    count: blocks.length,
    level(position) {
      const { title, notes } = boards[position];
      return {
        line: lines[blocks[position].start].number,
        board: finder.read(blocks[position]),
        title,
        author: valueOf(notes, 'author') || author || valueOf(notes, 'copyright'),
        moveLists: moveListsOf(notes),
      };
    },
  };
}

/** A short first line names a collection that no key names. */
function describe(header: readonly Note[]): { title: string; description: string } {
  const named = valueOf(header, 'collection') || valueOf(header, 'title') || valueOf(header, 'set');
  const first = header.find(isWritten);
  const isHeadline =
    named === '' && first?.kind === NoteKind.Text && first.text.length <= MAX_HEADLINE_LENGTH;
  const rest = header.filter(
    (note) => !(isHeadline && note === first) && !KEYS_WITH_FIELDS.includes(note.key),
  );
  return {
    title: isHeadline ? first.text : named,
    description: rest.map(({ key, text, value }) => (key === 'description' ? value : text)).join('\n'),
  };
}
