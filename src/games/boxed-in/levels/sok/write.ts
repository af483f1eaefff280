import { joinLines, splitRows } from '../../../../engine/grid';
import { drawRows, XSB_GLYPHS } from '../../rules/glyphs';
import type { Room } from '../../rules/room';
import { xsbRows } from '../../rules/xsb';
import type { Level, LevelCollection } from '../collection';
import { COMMENT_END, COMMENT_START, Shape, shapeOf } from './lines';

const MOVES_PER_LINE = 70;

/** Users' text stands only after a key or in a comment block, where it cannot pass for a row or for moves. */
export function writeSok({ title, author, description, levels }: Omit<LevelCollection, 'rejected'>): string {
  const header = [property('Collection', title)];
  if (author !== '') header.push(property('Author', author));
  if (description !== '') {
    header.push('Comment:', ...description.split('\n').map(commentLine), 'Comment-End:');
  }
  return [header, ...levels.map(levelLines)].map(joinLines).join('\n');
}

function property(key: string, value: string): string {
  return `${key}: ${value}`.trimEnd();
}

function commentLine(line: string): string {
  const isMarkup = COMMENT_START.test(line) || COMMENT_END.test(line) || /^(::|>)/.test(line);
  return isMarkup ? `"${line}"` : line;
}

function levelLines({ room, title, author, solutions }: Level): string[] {
  return [
    ...boardLines(room),
    property('Title', title),
    ...(author === '' ? [] : [property('Author', author)]),
    ...solutions.flatMap(solutionLines),
  ];
}

/** Rows that could pass for notes (open-sided ones, or empty ones at an edge) are closed with `|`. */
function boardLines(room: Room): string[] {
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
