import type { WatchedGame } from '../api/types.js';

/** A field of a JSON answer that is easier to read, or to copy, on its own. */
export interface Excerpt {
  /** Its path, as in `tasks[0].feedback`. */
  readonly field: string;
  readonly text: string;
}

const MAX_EXCERPTS = 20;

/** The ids that the next request needs, how it went, boards, feedback and any other text of several lines. */
export function excerptsOf(answer: unknown): Excerpt[] {
  const excerpts: Excerpt[] = [];
  const ids = isOpenAttempt(answer) ? /^games\[\d+\]\.gameId$/ : /^(id|watchId)$/;
  const visit = (value: unknown, field: string): void => {
    if (excerpts.length === MAX_EXCERPTS) return;
    const text = textOf(value, field, ids);
    if (text) {
      excerpts.push({ field, text });
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => visit(item, `${field}[${index}]`));
    } else if (typeof value === 'object' && value !== null) {
      const shown = hasLabels(value) ? { ...value, board: labelledBoard(value) } : value;
      for (const [name, inner] of Object.entries(shown)) visit(inner, field ? `${field}.${name}` : name);
    }
  };
  visit(answer, '');
  return excerpts;
}

function hasLabels(value: object): value is WatchedGame {
  return 'watchId' in value && 'labels' in value && Array.isArray(value.labels) && value.labels.length > 0;
}

/** A board's glyphs say little without the labels on its cells. */
function labelledBoard({ board, labels = [] }: WatchedGame): string[] {
  const cells = board.map((line) => Array.from(line));
  for (const { row, col, text } of labels) cells[row][col] = text;
  const width = labels.reduce((widest, { text }) => Math.max(widest, text.length), 1);
  return cells.map((line) => line.map((text) => text.padStart(width)).join(width > 1 ? ' ' : ''));
}

/** The next requests are to its games, which its own id does not find. */
function isOpenAttempt(answer: unknown): boolean {
  return (
    typeof answer === 'object' &&
    answer !== null &&
    'games' in answer &&
    'status' in answer &&
    answer.status === 'open'
  );
}

function textOf(value: unknown, field: string, ids: RegExp): string | undefined {
  if (Array.isArray(value)) return /\bboard$/.test(field) ? value.join('\n') : undefined;
  if (typeof value !== 'string') return undefined;
  return value.includes('\n') || ids.test(field) || /^(status|detail)$|\bfeedback$/.test(field)
    ? value
    : undefined;
}
