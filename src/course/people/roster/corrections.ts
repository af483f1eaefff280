import { cleanCell, isEmail } from '../../../platform/class-list/cells';
import { keyOf } from '../../../platform/class-list/headings';
import { invalid } from '../../../platform/errors';
import { excerpt } from '../../../platform/text/excerpt';

/** What a column of a roster is read as. */
export enum RosterField {
  Name = 'name',
  FirstName = 'firstName',
  LastName = 'lastName',
  Email = 'email',
  StudentNumber = 'studentNumber',
  Login = 'login',
  Sections = 'sections',
  Role = 'role',
  CanvasId = 'canvasId',
  Ignored = 'ignored',
}

/** The teacher's word on what one column holds. */
export interface Correction {
  /** Its heading, or its number from 1. */
  readonly column: string;
  readonly field: RosterField;
}

const FIELDS = Object.values(RosterField);

/** Reads corrections such as `Kennung=studentNumber` and `3=ignored`. */
export function parseCorrections(written: readonly string[]): Correction[] {
  const corrections = written.map((text) => {
    const split = text.lastIndexOf('=');
    const field = FIELDS.find((each) => keyOf(each) === keyOf(text.slice(split + 1)));
    if (split > 0 && field) return { column: text.slice(0, split).trim(), field };
    throw invalid(
      'column',
      `${excerpt(text)} must be a heading or a number, then =, then one of ${FIELDS.join(', ')}`,
    );
  });
  const count = (field: RosterField): number => corrections.filter((each) => each.field === field).length;
  const repeated = FIELDS.find((field) => field !== RosterField.Ignored && count(field) > 1);
  if (repeated) throw invalid('column', `only one column can be the ${repeated}`);
  if (count(RosterField.Name) > 0 && count(RosterField.FirstName) + count(RosterField.LastName) > 0) {
    throw invalid('column', 'give either the name, or firstName and lastName');
  }
  return corrections;
}

/** The places in a row of headings that a correction could mean. */
export function placesOf({ column }: Correction, cells: readonly string[]): number[] {
  const isMeant = (cell: string, place: number): boolean =>
    /^\d+$/.test(column) ? Number(column) === place + 1 : cell.trim() !== '' && keyOf(cell) === keyOf(column);
  return cells.flatMap((cell, place) => (isMeant(cell, place) ? [place] : []));
}

/** A column's number fits any row, but a student's row must not be taken for the header. */
export function canBeHeading(cell: string): boolean {
  const text = cleanCell(cell);
  return text !== '' && !isEmail(text) && !/\d{3}|^\d+$/.test(text);
}

/** The field that each corrected place in the header is to be read as. */
export function placeCorrections(
  corrections: readonly Correction[],
  header: readonly string[],
): Map<number, RosterField> {
  const placed = new Map<number, RosterField>();
  for (const correction of corrections) {
    const places = placesOf(correction, header);
    const named = excerpt(correction.column);
    if (places.length === 0) throw invalid('column', `the roster has no column ${named}`);
    if (places.length > 1) {
      throw invalid('column', `several columns are headed ${named}; give the number of one`);
    }
    if (placed.has(places[0])) throw invalid('column', `the column ${named} is given twice`);
    placed.set(places[0], correction.field);
  }
  return placed;
}
