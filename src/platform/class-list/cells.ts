import type { Row } from '../text/table';

/** Characters that show as nothing. Joiners are not among them, as some scripts spell with them. */
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff\p{Bidi_Control}]/gu;

/** A cell as its reader sees it, without padding or the wrapping that keeps it text in a spreadsheet. */
export function cleanCell(cell: string): string {
  if (cell === '') return cell;
  return cell
    .replace(INVISIBLE, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^=?"([^"]*)"$/, '$1')
    .replace(/^'(?=[\d=+@-])/, '')
    .trim()
    .normalize();
}

/** What people and exports write for "none". */
export function withoutPlaceholder(cell: string): string {
  return /^([-–—?]+|n\/?a|none|null|nan|tb[acd]|unknown)$/i.test(cell) ? '' : cell;
}

export function isEmail(text: string): boolean {
  return /^[^\s@,;<>]+@[^\s@,;<>.]+(\.[^\s@,;<>.]+)+$/.test(text);
}

/** An address without what a mail program adds to it. */
export function bareEmail(cell: string): string {
  return cell
    .replace(/ ?[,;]$/, '')
    .replace(/^[^<>]*<([^<>]*)>$/, '$1')
    .replace(/^mailto:/i, '');
}

/** An id without the thousands separators and zero decimals of a number format. */
export function bareId(cell: string): string {
  const whole = cell.replace(/^([\d,]+)[.,]00?$/, '$1');
  return /^[1-9]\d{0,2}(,\d{3})+$/.test(whole) ? whole.replaceAll(',', '') : whole;
}

/** Whether a spreadsheet has put a rounded number or an error in place of an id. */
export function isMangled(id: string): boolean {
  return /^(\d[.,]\d+E\+?\d+|\dE\+\d+|#+|#N\/A|#[A-Z/0]+[!?])$/i.test(id);
}

const SUFFIX = /^(jn?r|sn?r|ii|iii|iv|ph\.?d|m\.?d|esq)\.?$/i;

/** Turns "Last, First" round, and leaves any other name alone. */
export function firstNameFirst(name: string): string {
  if (!name.includes(',') || /\([^)]*,/.test(name)) return name;
  const parts = name.split(/ ?, ?/).filter(Boolean);
  const suffixes = parts.filter((part, index) => index > 0 && SUFFIX.test(part));
  const names = parts.filter((part) => !suffixes.includes(part));
  return names.length > 2 ? name : [names.reverse().join(' '), ...suffixes].join(', ');
}

/** Canvas puts this row under a gradebook's headings. */
export function isPointsRow({ cells }: Row): boolean {
  return cells.some((cell) => /^[\s"]*points\spossible[\s"]*$/i.test(cell));
}
