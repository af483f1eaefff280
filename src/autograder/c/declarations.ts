import { type Span, withoutDirectives } from './source';

/** A function definition, or another declaration at the top level of a C file. */
export interface Declaration extends Span {
  /** For a function: its name, and where its heading ends. */
  readonly function?: { readonly name: string; readonly body: number };
  /** A mistake that the compiler would blame on what follows it. */
  readonly syntaxError?: string;
}

interface Token extends Span {
  readonly text: string;
  readonly startsLine: boolean;
}

/** A function's heading, by the places of its first token, its name, and the token after it. */
interface Heading {
  readonly first: number;
  readonly name: number;
  readonly body: number;
}

const WORD = /^[A-Za-z_]/;
const STATEMENT = /^(if|else|for|while|do|switch|case|return|goto|sizeof|typedef|__\w+)$/;
const MAX_HEADING_TOKENS = 200;

/**
 * Cuts a file into declarations, even where its braces do not match. C has no functions within functions,
 * so a heading always starts a new one. `masked` is source without comments and literals.
 */
export function declarationsIn(masked: string): Declaration[] {
  const tokens = tokensOf(withoutDirectives(masked));
  const headings = findHeadings(tokens);
  return [
    ...plainDeclarations(tokens.slice(0, headings.at(0)?.first)),
    ...headings.flatMap((heading, index) => {
      const body = tokens.slice(heading.body, headings.at(index + 1)?.first);
      const { length, syntaxError } = measureBody(body);
      const name = tokens[heading.name].text;
      const definition = {
        start: tokens[heading.first].start,
        end: tokens[heading.body + length - 1].end,
        function: length === 0 ? undefined : { name, body: tokens[heading.body - 1].end },
        syntaxError: syntaxError && `${syntaxError} ${name}`,
      };
      return [definition, ...plainDeclarations(body.slice(length))];
    }),
  ];
}

function tokensOf(code: string): Token[] {
  let previousEnd = 0;
  return Array.from(code.matchAll(/\w+|\S/g), ({ 0: text, index: start }) => {
    const startsLine = previousEnd === 0 || code.slice(previousEnd, start).includes('\n');
    previousEnd = start + text.length;
    return { text, start, end: previousEnd, startsLine };
  });
}

function findHeadings(tokens: readonly Token[]): Heading[] {
  const headings: Heading[] = [];
  let depth = 0;
  for (let place = 0; place < tokens.length; place++) {
    const { text } = tokens[place];
    const heading = tokens[place + 1]?.text === '(' ? headingAt(tokens, place, depth === 0) : undefined;
    if (heading) {
      headings.push(heading);
      place = heading.body - 1;
      depth = 0;
    } else if (text === '{') depth++;
    else if (text === '}') depth = Math.max(0, depth - 1);
  }
  return headings;
}

function headingAt(tokens: readonly Token[], name: number, isOutside: boolean): Heading | undefined {
  const textAt = (place: number): string => tokens[place]?.text ?? ';';
  // The type stands on the name's line, or alone on the line above.
  let first = name;
  while (/^[\w*]/.test(textAt(first - 1)) && (first === name || !tokens[first].startsLine)) first--;
  const words = tokens.slice(first, name + 1);
  if (!WORD.test(textAt(name)) || !WORD.test(textAt(first))) return undefined;
  if (words.some(({ text }) => STATEMENT.test(text))) return undefined;
  if (!tokens[first].startsLine && !';}'.includes(textAt(first - 1))) return undefined;

  let body = name + 2;
  for (let open = 1; open > 0 && !'{};'.includes(textAt(body)); body++) {
    if (body > name + MAX_HEADING_TOKENS) return undefined;
    open += Number(textAt(body) === '(') - Number(textAt(body) === ')');
  }
  const hasType = first < name;
  const next = textAt(body);
  const isHeading =
    next === '{'
      ? hasType || isOutside
      : hasType && isOutside && (next === ';' ? textAt(body + 1) === '{' : WORD.test(next));
  return isHeading && !next.startsWith('__') ? { first, name, body } : undefined;
}

/** How many of the tokens between two headings belong to the first. */
function measureBody(tokens: readonly Token[]): { length: number; syntaxError?: string } {
  let depth = 0;
  let lowest = 0;
  let length = 0;
  for (const [place, { text }] of tokens.entries()) {
    depth += Number(text === '{') - Number(text === '}');
    if (text === '}' && (depth < lowest || (depth === 0 && length === 0))) length = place + 1;
    lowest = Math.min(lowest, depth);
  }
  if (lowest < 0) return { length, syntaxError: 'a } has no { to match it in' };
  if (length > 0) return { length };
  if (depth === 0) return { length, syntaxError: 'expected a ; or a { after the heading of' };
  // Declarations may follow the brace that was meant to be its last.
  const last = tokens.findLastIndex(
    ({ text, startsLine }, place) => text === '}' && startsLine && (tokens.at(place + 1)?.startsLine ?? true),
  );
  return { length: last < 0 ? tokens.length : last + 1, syntaxError: 'expected a } to match each { in' };
}

function plainDeclarations(tokens: readonly Token[]): Declaration[] {
  const declarations: Declaration[] = [];
  let depth = 0;
  let first = 0;
  for (const [place, { text, end }] of tokens.entries()) {
    depth += Number(text === '{') - Number(text === '}');
    const isEnd = text === ';' && depth <= 0;
    if (!isEnd && place < tokens.length - 1) continue;
    declarations.push({
      start: tokens[first].start,
      end,
      syntaxError: isEnd ? undefined : 'expected a ; to end this',
    });
    first = place + 1;
  }
  return declarations;
}
