import stringWidth from 'string-width';
import { setCell, splitRows } from '../../engine/grid';
import type { Layout } from './answers';

/** One character to a cell: the glyph of whatever is on top. */
export function glyphRows({ glyphs, pieces, cols }: Layout): string[] {
  const rows = splitRows(glyphs, cols);
  for (const { glyph, cell } of pieces) setCell(rows, cell, glyph);
  return rows;
}

/**
 * The board for a person to read. A scene with labels is set in columns of one width, and a label takes
 * the place of its cell's glyph. Only the player's glyph stays, in front of the label.
 */
export function boardLines(layout: Layout): string[] {
  const { labels, cols, player } = layout;
  if (!labels) return glyphRows(layout);
  const cells = glyphRows(layout).map((row) => Array.from(row));
  for (const { row, col, text } of labels) {
    cells[row][col] = row * cols + col === player ? cells[row][col] + text : text;
  }
  const widths = new Map([...new Set(cells.flat())].map((text) => [text, stringWidth(text)]));
  const widest = Math.max(...new Set(widths.values()));
  const align = (text: string): string => ' '.repeat(widest - (widths.get(text) ?? 0)) + text;
  return cells.map((row) => row.map(align).join(' '));
}
