import { withoutDirectives } from '../../../../autograder/c/source';

/** The names that a C file brings in. It is read by its brackets alone, which is enough for the exercise. */
export interface Outline {
  /** Functions, variables and types that it defines outside any function. */
  readonly defined: ReadonlySet<string>;
  /** Enumerators, and variables in any scope. None of them can be a macro. */
  readonly variables: ReadonlySet<string>;
  readonly macros: ReadonlySet<string>;
  /** Names that first appear outside any function, and so need no prototype from the harness. */
  readonly declaredFirst: ReadonlySet<string>;
}

const MACRO_NAME = /^[ \t]*#(?:[ \t]|\\\n)*define(?:[ \t]|\\\n)+(\w+)/gm;
const NAME = /^_?[A-Za-z]\w*$/;
const INTEGER_TYPES = new Set(['int', 'char', 'short', 'long', 'unsigned', 'size_t']);
/** After a stray brace, statements stand outside any function and would pass for declarations. */
const KEYWORDS = new Set(
  'if else for while do switch case default return break continue goto sizeof struct union enum void int char'.split(
    ' ',
  ),
);

/** `masked` is source without comments and literals. */
export function outlineOf(masked: string): Outline {
  const tokens = withoutDirectives(masked).match(/\w+|[=!<>]=|\S/g) ?? [];
  const outer = outerPlaces(tokens);
  const firstPlaces = new Map(tokens.map((token, place) => [token, place] as const).reverse());
  return {
    defined: new Set(definedNames(outer.map((place) => tokens[place]))),
    variables: new Set([...enumerators(tokens), ...tokens.filter((_, place) => isDeclared(tokens, place))]),
    macros: new Set(Array.from(masked.matchAll(MACRO_NAME), ([, name]) => name)),
    declaredFirst: new Set(
      outer.filter((place) => firstPlaces.get(tokens[place]) === place).map((place) => tokens[place]),
    ),
  };
}

/** As `b` is in `int b`, `Cell b = 1` and `int a = 0, b = 1`. */
function isDeclared(tokens: readonly string[], place: number): boolean {
  const before = tokens[place - 1] ?? '';
  return INTEGER_TYPES.has(before) || (tokens[place + 1] === '=' && (before === ',' || NAME.test(before)));
}

/** The places of the tokens outside all brackets. An opening bracket stands for all that it encloses. */
function outerPlaces(tokens: readonly string[]): number[] {
  const places: number[] = [];
  let depth = 0;
  tokens.forEach((token, place) => {
    if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
    else if (depth === 0) places.push(place);
    if ('([{'.includes(token)) depth++;
  });
  return places;
}

function definedNames(outer: readonly string[]): string[] {
  let isExtern = false;
  let isInValue = false;
  return outer.filter((token, place) => {
    const [next, afterNext] = [outer[place + 1], outer[place + 2]];
    if (token === 'extern' || token === ';' || token === '{') isExtern = token === 'extern';
    if ('=,;'.includes(token)) isInValue = token === '=';
    if (!NAME.test(token) || KEYWORDS.has(token) || isInValue) return false;
    return next === '(' ? afterNext === '{' : !isExtern && '=,;['.includes(next);
  });
}

function enumerators(tokens: readonly string[]): string[] {
  let isInEnum = false;
  return tokens.filter((token, place) => {
    if (token === '{') isInEnum = tokens[place - 1] === 'enum' || tokens[place - 2] === 'enum';
    if (token === '}') isInEnum = false;
    return isInEnum && '{,'.includes(tokens[place - 1]) && NAME.test(token);
  });
}
