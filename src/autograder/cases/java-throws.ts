import { type Source, typesIn } from '../languages/source';

/** A place in Java code, as javac counts its lines and with columns from 0, and what to throw there. */
export interface Throw {
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

interface Piece {
  readonly start: number;
  readonly end: number;
}

/** What may stand before a statement that is not in braces. */
const GUARDS =
  /^(?:\s*(?:else\b|if\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|(?:case|default)\b[^:;]*?->))+/;

/** The text with a throw in place of the piece of code around each place, if all are within methods. No line moves. */
export function withThrows({ text, code }: Source, throws: readonly Throw[]): string | undefined {
  const lineStarts = [0, ...Array.from(code.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const pieces: (Piece & { message: string })[] = [];
  for (const { line, column, message } of throws) {
    const piece = pieceAround(code, lineStarts[line - 1] + column);
    if (!piece) return undefined;
    pieces.push({ ...piece, message });
  }
  let [result, done] = ['', 0];
  for (const { start, end, message } of pieces.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < done) continue;
    const lineEnds = text.slice(start, end).replace(/[^\n]/g, '');
    result += `${text.slice(done, start)} throw new LinkageError("${message}");${lineEnds}`;
    done = end;
  }
  return result + text.slice(done);
}

/** The statement at `at` if it alone follows an `if` or a `case … ->`, or else the rest of its block or `case`. */
function pieceAround(code: string, at: number): Piece | undefined {
  const blocks = [{ heading: '', statement: 0 }];
  let [parentheses, position] = [0, 0];
  for (; position < at; position++) {
    const [block, letter] = [blocks[blocks.length - 1], code[position]];
    parentheses += Number(letter === '(') - Number(letter === ')');
    if (parentheses > 0) continue;
    const soFar = (): string => code.slice(block.statement, position);
    if (letter === '{') blocks.push({ heading: soFar(), statement: position + 1 });
    if (letter === '}' && !/[\]=]\s*$/.test(blocks.pop()?.heading ?? '')) {
      blocks[blocks.length - 1].statement = position + 1;
    }
    if (letter === ';' || (letter === ':' && /^\s*(?:case|default)\b/.test(soFar()))) {
      block.statement = position + 1;
    }
  }
  const { heading, statement } = blocks[blocks.length - 1];
  if (blocks.length === 1 || typesIn(heading).length > 0) return undefined;

  const guards = GUARDS.exec(code.slice(statement, at))?.[0] ?? '';
  const isAlone =
    guards !== '' && !/^\s*(?:if|for|while|switch)\b/.test(code.slice(statement + guards.length));
  const start = statement + guards.length;
  let depth = 0;
  for (const { 0: token, index } of code.slice(start).matchAll(/[(){};]|\b(?:case|default)\b/g)) {
    depth += Number('({'.includes(token)) - Number(')}'.includes(token));
    if (depth === 0 && token === ';' && isAlone) return { start, end: start + index + 1 };
    if (depth < 0 || (depth === 0 && token.length > 1)) return { start, end: start + index };
  }
  return undefined;
}
