import { blank, maskSource, withoutDirectives } from '../../../../autograder/c-source';
import type { CourseFunction } from '../types';
import { PROTOTYPES } from './adapt';
import { type CompileError, describeError, readErrors, showErrors } from './messages';
import { type Piece, piecesOf } from './pieces';
import type { SourceFile } from './read-source';

/** Something that does not compile, and was taken out so that the rest can be marked. */
export interface SetAside {
  /** The function's name. A declaration or a directive has none. */
  readonly name?: string;
  /** As in `project2.c:12`. */
  readonly place?: string;
  readonly errors: string;
}

export interface Repair {
  readonly sources: readonly SourceFile[];
  readonly setAside: SetAside;
}

const STAND_IN = 'gridref_missing';

/**
 * Takes out whatever caused the compiler's first error, since later ones may only follow from it.
 * A function gives way to a stand-in, which fails the cases that reach it. Every line keeps its number.
 */
export function setAsideFirstError(sources: readonly SourceFile[], output: string): Repair | undefined {
  const errors = readErrors(output, sources);
  const cut = sources.map(({ masked }) => piecesOf(masked));
  for (const [index, pieces] of cut.entries()) {
    const flawed = pieces.find(({ flaw }) => flaw !== undefined);
    if (flawed) return setAsidePiece(sources, index, flawed, errors);
  }
  const first = errors.at(0);
  if (first?.call !== undefined) return setAsideCall(sources, first.call, first);
  if (first?.source === undefined) return undefined;

  const { masked } = sources[first.source];
  const start = masked.split('\n', first.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const end = `${masked}\n`.indexOf('\n', start);
  const isDirective = masked.slice(start, end).trimStart().startsWith('#');
  const onLine = isDirective ? [] : cut[first.source].filter((each) => each.start < end && each.end > start);
  const piece = onLine.find((each) => each.function?.name === first.within) ?? onLine.at(0);
  if (piece) return setAsidePiece(sources, first.source, piece, errors);
  if (sources[first.source].text.slice(start, end).trim() === '') return undefined;
  return {
    sources: sources.with(first.source, replaced(sources[first.source], start, end, '')),
    setAside: { place: `${sources[first.source].name}:${first.line}`, errors: showErrors([first]) },
  };
}

/** The sources with only a prototype where `name` was defined, or undefined if it is not. */
export function withoutBody(sources: readonly SourceFile[], name: string): SourceFile[] | undefined {
  for (const [index, source] of sources.entries()) {
    const piece = piecesOf(source.masked).find((each) => each.function?.name === name);
    if (piece?.function) return sources.with(index, withoutCode(source, piece.function.body, piece.end, ';'));
  }
  return undefined;
}

/** Whether any of the course's functions is still there to be marked. */
export function hasCourseFunction(sources: readonly SourceFile[], setAside: readonly SetAside[]): boolean {
  const defined = sources.flatMap(({ masked }) => piecesOf(masked)).map((piece) => piece.function?.name);
  return Object.keys(PROTOTYPES).some(
    (name) => defined.includes(name) && !setAside.some((each) => each.name === name),
  );
}

function setAsidePiece(
  sources: readonly SourceFile[],
  index: number,
  piece: Piece,
  errors: readonly CompileError[],
): Repair {
  const source = sources[index];
  const [firstLine, lastLine] = [piece.start, piece.end].map(
    (offset) => source.text.slice(0, offset).split('\n').length,
  );
  const own = errors.filter(
    (error) => error.source === index && firstLine <= error.line && error.line <= lastLine,
  );
  const flaws = piece.flaw ? [{ text: describeError(source, firstLine, `error: ${piece.flaw}`) }] : [];
  // If even its stand-in does not compile, the fault is in the heading.
  const kept = source.masked.slice(piece.start, piece.end).includes(STAND_IN) ? undefined : piece.function;
  const repaired = kept
    ? withoutCode(source, kept.body, piece.end, `{ ${STAND_IN}("${kept.name}"); }`)
    : withoutCode(source, piece.start, piece.end, '');
  return {
    sources: sources.with(index, repaired),
    setAside: {
      name: piece.function?.name,
      place: `${source.name}:${own.at(0)?.line ?? firstLine}`,
      errors: showErrors([...flaws, ...own]),
    },
  };
}

/** A function that the harness cannot call stays, as the student's other functions may still call it. */
function setAsideCall(sources: readonly SourceFile[], name: CourseFunction, error: CompileError): Repair {
  const { length } = sources[0].text;
  const macro = `\n\n#define ${name}(...) ${STAND_IN}("${name}")\n`;
  return {
    sources: sources.with(0, replaced(sources[0], length, length, macro)),
    setAside: { name, errors: `${showErrors([error])}\nThe course calls it as ${PROTOTYPES[name]}` },
  };
}

/** Directives stay, as the rest of the file may need them. */
function withoutCode(source: SourceFile, start: number, end: number, addition: string): SourceFile {
  const code = withoutDirectives(source.masked);
  let offset = start;
  const lines = source.text.slice(start, end).split('\n');
  const kept = lines.map((line) => {
    const [masked, bare] = [source.masked, code].map((text) => text.slice(offset, offset + line.length));
    offset += line.length + 1;
    if (masked === bare) return blank(line);
    // A comment that starts in a directive may end on a line that is blanked.
    const { length } = masked.trimEnd();
    return /["']/.test(masked) ? line : masked.slice(0, length) + blank(line.slice(length));
  });
  return edited(source, start, end, kept.join('\n') + addition);
}

function replaced(source: SourceFile, start: number, end: number, addition: string): SourceFile {
  const includes = source.includes.filter((include) => include.end <= start || include.start >= end);
  return edited({ ...source, includes }, start, end, blank(source.text.slice(start, end)) + addition);
}

/** `replacement` keeps the places of any includes within it. */
function edited(source: SourceFile, start: number, end: number, replacement: string): SourceFile {
  const text = source.text.slice(0, start) + replacement + source.text.slice(end);
  const growth = text.length - source.text.length;
  const includes = source.includes.map((include) =>
    include.start < end ? include : { ...include, start: include.start + growth, end: include.end + growth },
  );
  return { ...source, text, masked: maskSource(text), includes };
}
