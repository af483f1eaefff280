import { isWritten, type Note, NoteKind, valueOf } from './notes';

/** The notes before the first board, between two boards or after the last. */
type Gap = readonly Note[];

export interface Captioned {
  readonly title: string;
  /** The notes that are about this board, from either side of it. */
  readonly notes: Gap;
}

/** A gap cut in two: what is about the board before it (or the whole file), and about the board after it. */
interface Cut {
  readonly behind: Gap;
  readonly ahead: Gap;
  readonly title: string;
}

const NUMBERED = /^(level|puzzle|maze|no\.?)? ?#?\d+\b|^\p{L}+ #?\d{1,3}$/iu;
const WELL_KNOWN_KEY =
  /^(title|author|collection|set|copyright|licen[cs]e|comment|note|description|date|time|e-?mail|url|http|web|home|id|difficulty|solver|optimi)/;

/** Gives each board its title and notes. A file keeps to one habit, which is told from all its gaps. */
export function assignNotes(gaps: readonly Gap[]): { header: Gap; boards: Captioned[] } {
  const isKeyFirst = putsTitleKeysFirst(gaps);
  const isLineLast = !isKeyFirst && putsTitleLinesLast(gaps);
  const cuts = gaps.map((gap, at) =>
    isLineLast || at === gaps.length - 1
      ? uncut(gap)
      : ((isKeyFirst ? cutAtKey(gap) : undefined) ?? cutAtLine(gap)),
  );
  const boards = cuts.slice(1).map(({ behind }, at) => {
    const notes = cuts[at].ahead.concat(behind);
    return { title: valueOf(notes, 'title') || (isLineLast ? openingText(behind) : cuts[at].title), notes };
  });
  return { header: cuts[0].behind, boards };
}

function uncut(gap: Gap): Cut {
  return { behind: gap, ahead: [], title: '' };
}

function cutAt(gap: Gap, at: number, title: string): Cut {
  return { behind: gap.slice(0, at), ahead: gap.slice(at), title };
}

/** Where the paragraph that holds `at` begins. */
function paragraphStart(gap: Gap, at: number): number {
  while (at > 0 && isWritten(gap[at - 1])) at--;
  return at;
}

function isTitleKey({ key }: Note): boolean {
  return key === 'title';
}

function cutAtKey(gap: Gap): Cut | undefined {
  const key = gap.findLastIndex(isTitleKey);
  if (key < 0) return undefined;
  const start = paragraphStart(gap, key);
  const isShared = gap.slice(start, key).some((note) => isTitleKey(note) || note.key === 'collection');
  return cutAt(
    gap,
    isShared || gap.slice(start, key).some(({ kind }) => kind === NoteKind.Moves) ? key : start,
    '',
  );
}

function cutAtLine(gap: Gap): Cut {
  const at = titleLineOf(gap);
  return at < 0 ? uncut(gap) : cutAt(gap, at, gap[at].text);
}

/** Where the line is that would name the next board, or -1. */
function titleLineOf(gap: Gap): number {
  const last = gap.findLastIndex(isWritten);
  if (last < 0) return -1;
  const { kind, key, text } = gap[last];
  const start = paragraphStart(gap, last);
  const touchesBoard = last === gap.length - 1;
  if (start === last) {
    const isOddKey = kind === NoteKind.Property && !WELL_KNOWN_KEY.test(key);
    return kind === NoteKind.Text || (isOddKey && (touchesBoard || last > 0)) ? last : -1;
  }
  const isText = kind === NoteKind.Text;
  if (isText && NUMBERED.test(text)) return last;
  const opensWithText = gap[start].kind === NoteKind.Text;
  const paragraph = gap.slice(start, last + 1);
  if (
    opensWithText &&
    NUMBERED.test(gap[start].text) &&
    !paragraph.some((note) => note.kind === NoteKind.Moves)
  ) {
    return start;
  }
  if (isText) return touchesBoard && gap[last - 1].kind !== NoteKind.Text ? last : -1;
  const isFollowedByKeys = paragraph.slice(1).every((note) => note.kind === NoteKind.Property);
  return opensWithText && isFollowedByKeys && touchesBoard && start > 0 ? start : -1;
}

/** The line that would name the board before the gap, or ''. */
function openingText(gap: Gap): string {
  const first = gap.findIndex(isWritten);
  const namesMoves = gap.slice(first + 1).find(isWritten)?.kind === NoteKind.Moves;
  return first >= 0 && gap[first].kind === NoteKind.Text && !namesMoves ? gap[first].text : '';
}

function closingText(gap: Gap): string {
  return gap[titleLineOf(gap)]?.text ?? '';
}

/** 1 if only the next board touches the paragraph that holds `at`, -1 if only the one before does, else 0. */
function attachment(gap: Gap, at: number): number {
  if (at < 0) return 0;
  return Number(gap.slice(at).every(isWritten)) - Number(gap.slice(0, at).every(isWritten));
}

function sum(gaps: readonly Gap[], score: (gap: Gap) => number): number {
  return gaps.reduce((total, gap) => total + score(gap), 0);
}

/** Whether `Title:` stands before its board. By the format it follows, and at the top names the collection. */
function putsTitleKeysFirst(gaps: readonly Gap[]): boolean {
  const [header] = gaps;
  const inner = gaps.slice(1, -1);
  if (gaps[gaps.length - 1].some(isTitleKey)) return false;
  if (inner.length === 0) return closingText(header) === '' && header.some(isTitleKey);
  if (!inner.some((gap) => gap.some(isTitleKey))) return false;
  const side = sum(inner, (gap) => attachment(gap, gap.findLastIndex(isTitleKey)));
  return side === 0 ? header.some(isTitleKey) && closingText(header) === '' : side > 0;
}

/** Whether a bare title line follows its board. */
function putsTitleLinesLast(gaps: readonly Gap[]): boolean {
  const first = closingText(gaps[0]);
  const last = openingText(gaps[gaps.length - 1]);
  const inner = gaps.slice(1, -1);
  if (last === '') return false;
  const side = sum(inner, (gap) => {
    const title = titleLineOf(gap);
    return title > gap.findIndex(isWritten)
      ? 1
      : attachment(gap, openingText(gap) ? gap.findIndex(isWritten) : title);
  });
  if (side > 0 || (inner.length > 0 && areAlike(first, closingText(inner[0])))) return false;
  if (side < 0 || first === '') return true;
  const previous = inner.at(-1);
  return previous ? areAlike(last, openingText(previous)) : NUMBERED.test(last) && !NUMBERED.test(first);
}

/** Whether two titles are of one series, as `Room 9` and `Room 10` are. */
function areAlike(one: string, other: string): boolean {
  const stem = /^(\D*)\d/.exec(one)?.[1];
  return stem !== undefined && stem === /^(\D*)\d/.exec(other)?.[1];
}
