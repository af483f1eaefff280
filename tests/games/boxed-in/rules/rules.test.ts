import fc from 'fast-check';
import { splitRows } from '../../../../src/engine/grid';
import { gameDefinition } from '../../../../src/games';
import { parseCourseBoard } from '../../../../src/games/boxed-in/rules/glyphs';
import { makeXsb, parseXsb } from '../../../../src/games/boxed-in/rules/xsb';
import { SUBJECTS } from '../../deals';

const digitsOf = ({ layout, cols }) => splitRows(layout, cols).join('/');
const parse = (kind, notation, text) => gameDefinition(kind).parseMoves(text, notation).join('');

describe('an xsb board', () => {
  test.each([
    ['plain rows', '#####\n#@$.#\n#####'],
    ['CRLF and a last newline', '#####\r\n#@$.#\r\n#####\r\n'],
    ['bare CR', '#####\r#@$.#\r#####\r'],
    ['a byte-order mark', '\uFEFF#####\n#@$.#\n#####'],
    ['blank lines around it', '\n  \n#####\n#@$.#\n#####\n\n'],
    ['trailing spaces', '#####   \n#@$.# \n#####'],
    ['indentation by tabs', '\t#####\n\t#@$.#\n\t#####'],
    ['letters', '#####\n#pb.#\n#####'],
    ['bars, also at the end of a line', '#####|#@$.#|\n#####|'],
    ['run lengths and groups', '2(2#)#|#@$.#|5#'],
  ])('may have %s', (_name, xsb) => {
    expect(digitsOf(parseXsb(xsb))).toBe('11111/15321/11111');
  });

  test.each([
    ['every glyph', '# -_.$*+', '10002346'],
    ['capitals for things on targets', 'PB', '64'],
    ['short rows', '###\n#@#\n#', '111/151/100'],
    ['leading spaces', ' ###\n #@#\n ###', '0111/0151/0111'],
    ['an empty row inside', '#@#\n-\n###', '151/000/111'],
    ['floor at the open end of a row', '@$.  ', '53200'],
    ['nested groups', '@2(2(#-)$)', '51010310103'],
  ])('keeps %s', (_name, xsb, digits) => {
    expect(digitsOf(parseXsb(xsb))).toBe(digits);
  });

  test.each([
    ['', 'is empty'],
    ['###\n#X#', '"X" at row 1, column 1'],
    ['#@😀', '"😀" at row 0, column 2'],
    ['2(#@', 'no partner at position 1'],
    ['#@)', 'no partner at position 2'],
    ['#@3', 'nothing to repeat'],
    ['@256#', 'is 1 × 257'],
    ['999(999(999(#)))', 'too large'],
  ])('%j is refused: %s', (xsb, cause) => {
    expect(() => parseXsb(xsb)).toThrow(cause);
  });

  test('reads back as it was written, whatever the room', () => {
    const roundTrip = fc.property(SUBJECTS['boxed-in'].deals, (position) => {
      expect(parseXsb(makeXsb(position.room()))).toEqual(position.room());
    });
    fc.assert(roundTrip, { numRuns: 300 });
  });

  test('reads * and @ otherwise than the course does', () => {
    expect([parseXsb('*@').layout, parseCourseBoard(['*@']).layout]).toEqual(['45', '24']);
  });
});

describe('moves', () => {
  test.each([
    ['boxed-in', 'keys', 'wAsD zZ,\r\n\td', 'wasdzzd'],
    ['boxed-in', 'course', 'w0A1, s0 d1', 'wasd'],
    ['boxed-in', 'lurd', 'lUrD', 'awds'],
    ['boxed-in', 'lurd', '3r2(uL)', 'dddwawa'],
    ['boxed-in', 'lurd', '2(l2(ur))(d)', 'awdwdawdwds'],
    ['boxed-in', 'lurd', '1\n2r', 'dddddddddddd'],
    ['chaser', 'keys', 'W,z Q', 'wzq'],
  ])('of %s in %s: %j is %s', (kind, notation, text, keys) => {
    expect(parse(kind, notation, text)).toBe(keys);
  });

  test.each([
    ['boxed-in', 'keys', 'wa q', '"q" at position 3'],
    ['boxed-in', 'keys', 'w0', '"0" at position 1'],
    ['boxed-in', 'keys', 'w\0', '"\\u0000" at position 1'],
    ['boxed-in', 'course', 'wa', '"a" at position 1'],
    ['boxed-in', 'course', 'w2', '"2" at position 1'],
    ['boxed-in', 'course', 'w0a', 'position 3'],
    ['boxed-in', 'lurd', 'lw', '"w" at position 1'],
    ['boxed-in', 'lurd', 'l2(u', 'no partner at position 2'],
    ['boxed-in', 'lurd', '(l2)', 'nothing to repeat at position 3'],
    ['boxed-in', 'lurd', '100001r', 'more than 100,000 keys'],
    ['chaser', 'lurd', 'l', 'is for Boxed In'],
    ['chaser', 'course', 'w0', 'is for Boxed In'],
  ])('of %s in %s: %j is refused', (kind, notation, text, cause) => {
    expect(() => parse(kind, notation, text)).toThrow(cause);
  });
});
