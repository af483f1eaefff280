import { COMMENT_END, COMMENT_START, type Line, Shape } from './lines';

export enum NoteKind {
  Blank,
  Text,
  /** `Key: value`. */
  Property,
  Moves,
  /** The line that names a move list. */
  Heading,
  Comment,
}

/** A line outside the boards. */
export interface Note {
  readonly kind: NoteKind;
  /** Without the `;` or `//` before it. */
  readonly text: string;
  /** A property's key in lower case, or ''. */
  readonly key: string;
  readonly value: string;
}

const PROPERTY = /^([a-z][a-z' _/-]{0,30}):/i;
const HEADING = /^(best |own )?(solution|save ?d?[ -]?game|snapshot)s?\b/i;
const MAX_MOVE_LIKE_TITLE = 8;

function isMoves(text: string): boolean {
  return !/[^lurd\d\s()[\]{}*,]/i.test(text) && /[lurd]/i.test(text);
}

function note(kind: NoteKind, text: string, key = '', value = ''): Note {
  return { kind, text, key, value };
}

function readNote(line: Line): Note {
  if (line.shape === Shape.Comment) {
    return note(NoteKind.Comment, COMMENT_END.test(line.text) ? '' : line.text.replace(COMMENT_START, ''));
  }
  const bare = line.text.trimStart();
  const text = bare.replace(/^(;+|\/\/+|#(?= \p{L}))/u, '').trimStart();
  if (!/[^\s=*#~_-]/.test(text)) return note(NoteKind.Blank, '');
  if (text === bare && isMoves(text)) return note(NoteKind.Moves, text);
  if (HEADING.test(text)) {
    const inline = text.slice(text.indexOf(':') + 1);
    return note(NoteKind.Heading, text, '', isMoves(inline) ? inline : '');
  }
  const property = PROPERTY.exec(text);
  if (property === null) return note(NoteKind.Text, text);
  return note(
    NoteKind.Property,
    text,
    property[1].trim().toLowerCase(),
    text.slice(property[0].length).trim(),
  );
}

/** Reads the lines between two boards. */
export function readNotes(lines: readonly Line[], isBeforeBoard: boolean): Note[] {
  const notes = lines.map(readNote);
  const last = notes.findLastIndex(isWritten);
  if (isBeforeBoard && last >= 0 && isMisreadTitle(notes, last)) {
    notes[last] = note(NoteKind.Text, notes[last].text);
  }
  return notes;
}

/** `Dull` and `L2` are spelled like moves, and `Solution finder` like their heading. */
function isMisreadTitle(notes: readonly Note[], last: number): boolean {
  const { kind, text, value } = notes[last];
  if (kind === NoteKind.Heading) return value === '' && !text.includes(':');
  if (kind !== NoteKind.Moves || text.length > MAX_MOVE_LIKE_TITLE) return false;
  const before = notes.slice(0, last).findLast(isWritten);
  if (before?.kind === NoteKind.Heading || notes[last - 1]?.kind === NoteKind.Moves) return false;
  return /^[A-Z][a-z]+$|\d$/.test(text) || last === notes.length - 1;
}

export function isWritten({ kind }: Note): boolean {
  return kind !== NoteKind.Blank;
}

/** The first value given for `key`, or ''. */
export function valueOf(notes: readonly Note[], key: string): string {
  return notes.find((candidate) => candidate.key === key && candidate.value !== '')?.value ?? '';
}

/** Lines of moves that follow one another are one list. */
export function moveListsOf(notes: readonly Note[]): string[] {
  const lists: string[] = [];
  let current = '';
  for (const { kind, text, value } of notes) {
    if (kind === NoteKind.Moves) {
      current += text;
    } else {
      if (current !== '') lists.push(current);
      current = kind === NoteKind.Heading ? value : '';
    }
  }
  return current === '' ? lists : [...lists, current];
}
