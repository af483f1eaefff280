import { invalid, invalidFields } from '../../../platform/errors';
import { parseCourseBoard } from './glyphs';
import { initialiseRoom, type Room } from './room';
import { parseXsb } from './xsb';

/** The ways in which a user may give a room. */
export interface RoomSource {
  readonly layout?: string;
  readonly rows?: number;
  readonly cols?: number;
  readonly board?: readonly string[];
  readonly xsb?: string;
  /** A stored level, as `collection/3`. */
  readonly level?: string;
}

const FORMS = ['layout', 'board', 'xsb', 'level'] as const;
const SIZES = ['rows', 'cols'] as const;

/** The one field that gives the room. */
export function formOf(source: RoomSource): (typeof FORMS)[number] {
  const given = FORMS.filter((form) => source[form] !== undefined);
  if (given.length !== 1) {
    throw invalid(
      given.at(1) ?? 'layout',
      'give exactly one of layout (with rows and cols), board, xsb and level',
    );
  }
  const isLayout = given[0] === 'layout';
  const misfits = SIZES.filter((field) => (source[field] !== undefined) !== isLayout);
  const message = isLayout ? 'is required with layout' : 'goes only with layout';
  if (misfits.length > 0) throw invalidFields(misfits.map((field) => ({ field, message })));
  return given[0];
}

/** The room that `source` spells out, or the name of the stored level that it asks for. */
export function readRoomSource(source: RoomSource): Room | string {
  formOf(source);
  const { layout = '', rows = 0, cols = 0, board, xsb, level } = source;
  if (level !== undefined) return level;
  if (xsb !== undefined) return parseXsb(xsb);
  return board ? parseCourseBoard(board) : initialiseRoom(layout, rows, cols);
}
