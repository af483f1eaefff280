import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  Scalar,
  visit,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { ErrorCode, invalid, messageOf, Refusal } from '../../platform/errors';
import { excerpt } from '../../platform/text/excerpt';

/** Several times what the largest assignment needs, and small enough to parse in a moment. */
const MAX = { tokens: 100_000, depth: 20, aliases: 500 } as const;

/** What fields hold, by name, where YAML alone would guess wrong. */
export interface FieldKinds {
  /** Every field, of an assignment or of any type of task. */
  readonly known: ReadonlySet<string>;
  /** Read as text whatever they look like: `layout: 0011` is not a number. */
  readonly text: ReadonlySet<string>;
  readonly switches: ReadonlySet<string>;
  /** Maps whose keys are not gridref's own, such as an added game's settings. They are left as YAML reads them. */
  readonly untyped: ReadonlySet<string>;
  /** Blocks of text whose lines are the rows of a board. */
  readonly boards: readonly string[];
}

const CURLY_QUOTED = /^(?:[“„][^“”]*[”“]|‘[^‘]*’)$/;
const BLOCK_HEADER = /^( *(?:- +)?)(["']?(\w+)["']?: +(?:&\S+ +)?)[|>]([+-]?)( *| +#.*)$/;
/** A comment starts with # as a row of a board may, but does not end in a wall, and has a letter that no board has. */
const COMMENT = /^ *#(?!.*# *$).*[ac-oq-z]/i;

/** The value of a YAML or JSON text, with each field read as its writer meant it. */
export function parseYaml(written: string, kinds: FieldKinds): unknown {
  // Text copied from a web page is indented with non-breaking spaces.
  const text = alignBoardBlocks(written.replaceAll('\u00a0', ' '), kinds.boards);
  const document = onlyDocument(text);
  checkAliases(text, document);
  visit(document, {
    Scalar: (_key, scalar) => dropCurlyQuotes(scalar),
    Map: (_key, map, ancestors) => {
      const isUntyped = ancestors.some((node) => isPair(node) && kinds.untyped.has(String(node.key)));
      readFields(text, map, isUntyped ? undefined : kinds);
    },
  });
  try {
    // As in JSON.parse, a reviver removes the fields that are undefined.
    return document.toJS({ maxAliasCount: -1, reviver: (_name, value) => value });
  } catch (error) {
    throw invalid('document', `its aliases cannot be expanded: ${messageOf(error)}`);
  }
}

function onlyDocument(text: string): Document.Parsed {
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ schema: 'core', merge: true, stringKeys: true, uniqueKeys: false });
  const documents = [...composer.compose(boundedTokens(text), true, text.length)];
  const error = documents.find(({ errors }) => errors.length > 0)?.errors[0];
  if (error) throw malformed(text, error.pos[0], explain(text, error));
  const filled = documents.filter(({ contents }) => contents && !isNull(contents));
  if (filled.length === 0) throw invalid('document', 'is empty');
  if (filled.length > 1) {
    const second = placeOf(text, filled[1].range[0]);
    throw invalid('document', `a second document starts at ${second}; give one assignment at a time`);
  }
  return filled[0];
}

function* boundedTokens(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (++count > MAX.tokens) throw invalid('document', 'has far more parts than an assignment can have');
    if (parser.stack.length > MAX.depth) {
      throw invalid('document', `is nested too deeply at ${placeOf(text, parser.offset)}`);
    }
  }
  yield* parser.end();
}

/** Counts the values that aliases stand for. The library's own guard misses cycles and bombs of empty lists. */
function checkAliases(text: string, document: Document): void {
  const sizes = new Map<string, number>();
  let aliases = 0;
  const sizeOf = (node: unknown): number => {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (isAlias(node)) {
      if (++aliases > MAX.aliases) throw invalid('document', `has more than ${MAX.aliases} aliases`);
      const size = sizes.get(node.source);
      if (size !== undefined) return size;
      const cause = `no anchor is named ${excerpt(node.source)}; quote text that starts with *`;
      throw malformed(text, node.range?.[0], cause);
    }
    if (!isNode(node)) return 0;
    // An alias inside its own anchor would never end.
    if (node.anchor !== undefined) sizes.set(node.anchor, Infinity);
    const items: unknown[] = isCollection(node) ? node.items : [];
    const size = items.reduce((sum: number, item) => sum + sizeOf(item), 1);
    if (node.anchor !== undefined) sizes.set(node.anchor, size);
    return size;
  };
  if (sizeOf(document.contents) > MAX.tokens) throw invalid('document', 'its aliases expand too far');
}

function readFields(text: string, map: YAMLMap, kinds: FieldKinds | undefined): void {
  const seen = new Set<string>();
  for (const { key, value } of map.items) {
    if (!isScalar(key)) continue;
    dropCurlyQuotes(key);
    const name = String(key.value);
    if (seen.has(name)) throw malformed(text, key.range?.[0], `the field ${excerpt(name)} is given twice`);
    seen.add(name);
    if (kinds?.text.has(name)) (isSeq(value) ? value.items : [value]).forEach(keepAsWritten);
    if (kinds?.switches.has(name)) readYesOrNo(value);
    if (kinds?.known.has(name)) leaveOutNull(value);
  }
}

function isNull(node: unknown): boolean {
  return isScalar(node) && node.value === null;
}

function isUnquoted(node: unknown): node is Scalar {
  return isScalar(node) && node.type === Scalar.PLAIN;
}

function keepAsWritten(node: unknown): void {
  if (isUnquoted(node) && !isNull(node)) node.value = node.source;
}

/** `null` is the same as leaving a field out. A blank is more likely a slip, so it stays for the schema to refuse. */
function leaveOutNull(node: unknown): void {
  if (isUnquoted(node) && isNull(node) && node.source) node.value = undefined;
}

/** YAML 1.1 had these words for true and false, and many people still write them. */
function readYesOrNo(node: unknown): void {
  if (!isUnquoted(node)) return;
  if (/^(yes|on)$/i.test(node.source ?? '')) node.value = true;
  if (/^(no|off)$/i.test(node.source ?? '')) node.value = false;
}

/** Word processors curl the quotes around a value, and YAML takes curly ones as part of it. */
function dropCurlyQuotes(node: Scalar): void {
  if (node.type === Scalar.PLAIN && typeof node.value === 'string' && CURLY_QUOTED.test(node.value)) {
    node.value = node.value.slice(1, -1);
  }
}

function explain(text: string, { code, message, pos: [offset] }: YAMLError): string {
  const [line] = text.slice(text.lastIndexOf('\n', offset - 1) + 1).split('\n', 1);
  if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) {
    if (!/^\s*[{[]/.test(text)) return 'indent with spaces, as YAML allows no tabs there';
  }
  if (/^\s*\/[/*]/.test(line)) return 'start a comment with #';
  if (code === 'NON_STRING_KEY') return 'a field name must be plain text';
  const cause = message.slice(0, 120).replace(/\p{Cc}/gu, ' ');
  if (/[“”‘]/.test(line)) return `${cause}; replace the curly quotes with straight ones`;
  if (code === 'BLOCK_AS_IMPLICIT_KEY') {
    return `${cause}; check the indentation, and quote text that holds ": "`;
  }
  return cause;
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
}

function malformed(text: string, offset: number | undefined, cause: string): Refusal {
  const detail = `The assignment is not valid YAML or JSON at ${placeOf(text, offset ?? 0)}: ${cause}.`;
  return new Refusal(ErrorCode.MalformedRequest, detail);
}

function indentOf(line: string): number {
  return line.search(/[^ ]/);
}

/**
 * Rewrites each block of a board, such as `xsb: |`, so that YAML reads its rows as written. Line numbers stay.
 * YAML takes a block's margin from its first line, so after an indented top wall it would drop the other
 * rows as comments; and it would run the rows of an `xsb: >` block together.
 */
function alignBoardBlocks(text: string, boardFields: readonly string[]): string {
  const lines = text.split('\n');
  for (let at = 0; at < lines.length; at++) {
    const header = BLOCK_HEADER.exec(lines[at]);
    if (!header || !boardFields.includes(header[3])) continue;
    const [, lead, key, , chomping, comment] = header;
    const block = blockAfter(lines, at, lead.length);
    const rows = block.slice(0, block.findLastIndex((line) => line.trim() !== '' && !COMMENT.test(line)) + 1);
    const indents = rows.filter((row) => row.trim() !== '').map(indentOf);
    const margin = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
    const isRagged = indents[0] > margin;
    lines[at] = `${lead}${key}|${isRagged ? '1' : ''}${chomping}${comment}`;
    const realign = (line: string, index: number): string =>
      index < rows.length ? ' '.repeat(lead.length + 1) + line.slice(margin) : line.trimStart();
    for (const line of isRagged ? block.map(realign) : block) lines[++at] = line;
  }
  return lines.join('\n');
}

function blockAfter(lines: readonly string[], header: number, keyColumn: number): string[] {
  let end = header + 1;
  while (end < lines.length && (lines[end].trim() === '' || indentOf(lines[end]) > keyColumn)) end++;
  return lines.slice(header + 1, end);
}
