import escapeHtml from 'escape-html';
import { joinLines, splitRows } from '../../../engine/grid';
import { drawRows, XSB_GLYPHS } from '../rules/glyphs';
import type { Room } from '../rules/room';
import { makeXsb, xsbRows } from '../rules/xsb';
import { isEnclosed } from './board';
import { cleanDescription, cleanLabel, type Level, type LevelCollection } from './collection';
import { COMMENT_END, COMMENT_START, Shape, shapeOf } from './sok/lines';

/** A file format for levels: `sok` is text and keeps solutions, `slc` is XML, `json` has the course's digits. */
export enum CollectionFormat {
  Sok = 'sok',
  Slc = 'slc',
  Json = 'json',
}

type Contents = Omit<LevelCollection, 'rejected'>;

const MOVES_PER_LINE = 70;

const WRITERS: Readonly<Record<CollectionFormat, (collection: Contents) => string>> = {
  [CollectionFormat.Sok]: writeSok,
  [CollectionFormat.Slc]: writeSlc,
  [CollectionFormat.Json]: writeJson,
};

/** The text of a file, to be saved as UTF-8. */
export function writeCollection(collection: Contents, format: CollectionFormat): string {
  return WRITERS[format]({
    title: cleanLabel(collection.title),
    author: cleanLabel(collection.author),
    description: cleanDescription(collection.description),
    levels: collection.levels.map((level) => ({
      ...level,
      title: cleanLabel(level.title),
      author: cleanLabel(level.author),
    })),
  });
}

function writeJson(collection: Contents): string {
  const levels = collection.levels.map(({ index, title, author, room, solutions }) => {
    const { rows, cols, layout } = room;
    return { index, title, author, rows, cols, layout, xsb: makeXsb(room), solutions };
  });
  return `${JSON.stringify({ ...collection, levels }, null, 2)}\n`;
}

/** Users' text stands only after a key or in a comment block, where it cannot pass for a row or for moves. */
function writeSok({ title, author, description, levels }: Contents): string {
  const header = [property('Collection', title)];
  if (author !== '') header.push(property('Author', author));
  if (description !== '') {
    header.push('Comment:', ...description.split('\n').map(commentLine), 'Comment-End:');
  }
  return [header, ...levels.map(sokLevel)].map(joinLines).join('\n');
}

function property(key: string, value: string): string {
  return `${key}: ${value}`.trimEnd();
}

function commentLine(line: string): string {
  const isMarkup = COMMENT_START.test(line) || COMMENT_END.test(line) || /^(::|>)/.test(line);
  return isMarkup ? `"${line}"` : line;
}

function sokLevel({ room, title, author, solutions }: Level): string[] {
  return [
    ...sokBoard(room),
    property('Title', title),
    ...(author === '' ? [] : [property('Author', author)]),
    ...solutions.flatMap(solutionLines),
  ];
}

/** Rows that could pass for notes (open-sided ones, or empty ones at an edge) are closed with `|`. */
function sokBoard(room: Room): string[] {
  const rows = xsbRows(room);
  const isClear = (row: string, at: number): boolean =>
    shapeOf(row) === Shape.Row || (row === '-' && at > 0 && at < rows.length - 1);
  if (rows.every(isClear)) return rows;
  return drawRows(room, XSB_GLYPHS).map((row) => `${row.replaceAll(' ', '-')}|`);
}

function solutionLines(solution: string): string[] {
  const pushes = solution.replace(/[a-z]/g, '').length;
  return ['', `Solution ${solution.length}/${pushes}`, ...splitRows(solution, MOVES_PER_LINE)];
}

function writeSlc({ title, author, description, levels }: Contents): string {
  const width = levels.reduce((widest, { room }) => Math.max(widest, room.cols), 0);
  const height = levels.reduce((tallest, { room }) => Math.max(tallest, room.rows), 0);
  return joinLines([
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<SokobanLevels>',
    `  <Title>${escapeHtml(title)}</Title>`,
    `  <Description>${escapeHtml(description)}</Description>`,
    `  <LevelCollection Copyright="${escapeHtml(author)}" MaxWidth="${width}" MaxHeight="${height}">`,
    ...levels.flatMap((level) => slcLevel(level, author)),
    '  </LevelCollection>',
    '</SokobanLevels>',
  ]);
}

function slcLevel({ title, author, room }: Level, collectionAuthor: string): string[] {
  const copyright = author === collectionAuthor ? '' : ` Copyright="${escapeHtml(author)}"`;
  return [
    `    <Level Id="${escapeHtml(title)}" Width="${room.cols}" Height="${room.rows}"${copyright}>`,
    ...slcBoard(room).map((row) => `      <L>${row}</L>`),
    '    </Level>',
  ];
}

/** An open room keeps its spaces, which are floor to walk on. So does one that needs `-`, which the schema forbids. */
function slcBoard(room: Room): string[] {
  const trimmed = xsbRows(room);
  return isEnclosed(room) && !trimmed.join().includes('-') ? trimmed : drawRows(room, XSB_GLYPHS);
}
