import { ControlKey, Direction, DIRECTIONS, type Key, keyTable } from '../../../engine/keys';
import { LIMITS } from '../../../engine/limits';
import { isSeparator, Notation, parseKeys, tooManyKeys, unknownCharacter } from '../../../engine/notation';
import { invalid } from '../../../platform/errors';
import { describeFault, expandRunLengths } from './run-length';

const KEYS = keyTable<Key>([...DIRECTIONS, ControlKey.Undo]);
const DIRECTION_KEYS = keyTable(DIRECTIONS);

const FROM_LURD: Readonly<Record<string, Direction>> = {
  l: Direction.Left,
  u: Direction.Up,
  r: Direction.Right,
  d: Direction.Down,
};
const TO_LURD: Readonly<Record<string, string>> = {
  a: 'l',
  w: 'u',
  d: 'r',
  s: 'd',
  A: 'L',
  W: 'U',
  D: 'R',
  S: 'D',
};

/** Whether a move pushes is worked out from the board, whatever its case or digit says. */
export function parseMoves(text: string, notation: Notation): Key[] {
  switch (notation) {
    case Notation.Keys:
      return parseKeys(text, KEYS);
    case Notation.Course:
      return parseCourse(text);
    case Notation.Lurd:
      return parseLurd(text);
  }
}

/** Writes a logged line, in which pushes are capitals. */
export function formatLine(line: string, notation: Notation): string {
  switch (notation) {
    case Notation.Keys:
      return line.toLowerCase();
    case Notation.Course:
      return line.replace(/[a-z]/g, '$&0').replace(/[A-Z]/g, '$&1').toLowerCase();
    case Notation.Lurd:
      return line.replace(/./g, (logged) => TO_LURD[logged]);
  }
}

function parseCourse(text: string): Direction[] {
  const keys: Direction[] = [];
  let awaitsDigit = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (isSeparator(character)) continue;
    const key = DIRECTION_KEYS.get(character);
    const fits = awaitsDigit ? character === '0' || character === '1' : key !== undefined;
    if (!fits) throw unknownCharacter(text, index, 'pairs of w, a, s or d and then 0 or 1, as in w0a1');
    if (key !== undefined && keys.push(key) > LIMITS.keysPerRequest) throw tooManyKeys();
    awaitsDigit = !awaitsDigit;
  }
  if (awaitsDigit) throw invalid('moves', `ends at position ${text.length} without the last key's 0 or 1`);
  return keys;
}

export function parseLurd(text: string): Direction[] {
  const stray = text.search(/[^lurdLURD\d()\s,]/);
  if (stray >= 0) throw unknownCharacter(text, stray, 'l u r d, counts and brackets');
  const expansion = expandRunLengths(text, LIMITS.keysPerRequest, isSeparator);
  if ('text' in expansion) return Array.from(expansion.text.toLowerCase(), (letter) => FROM_LURD[letter]);
  if (expansion.fault === 'too-long') throw tooManyKeys();
  throw invalid('moves', describeFault(expansion.fault, expansion.index));
}
