// A beginner's Python file often starts its game as soon as it is imported, which would use up a driver's input.

const COMMENT_OR_TEXT = /#.*|("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2/g;
const BRACKET_OR_NEW_STATEMENT = /[([{}\])]|(?<!\\)\n(?=\S)(?!(?:else|elif|except|finally)\b)/g;
/** These run none of the file's code when it is imported. */
const INERT = /^(?:@|(?:def|async|class|import|from)\b|if\b.*\b__name__\b|\w+ *= *lambda\b)/;
const CONSTANT = /^[A-Z_\d]+ *=/;
const READS_INPUT = /\binput *\(|\bstdin\.read\w* *\(|\bin +(?:sys\.)?stdin\b/;

/** The text less the top-level code that plays the game, if it has any. No line moves. */
export function withoutProgram(text: string): string {
  const statements = statementsIn(text);
  const readers = statements.flatMap(({ code }) =>
    READS_INPUT.test(code) ? (/^def +(\w+)/.exec(code)?.[1] ?? []) : [],
  );
  const callsReader = new RegExp(`(?<![\\w.])(?:${['main', ...readers].join('|')}) *\\(`);
  const plays = (code: string): boolean => READS_INPUT.test(code) || callsReader.test(code);
  const first = statements.findIndex(({ code }) => !INERT.test(code) && plays(code));
  if (first < 0) return text;
  const isProgram = (code: string, at: number): boolean =>
    plays(code) || /^print\b/.test(code) || (at > first && !CONSTANT.test(code));
  return statements
    .map(({ code, written }, at) =>
      !INERT.test(code) && isProgram(code, at) ? written.replace(/[^\n]/g, '') : written,
    )
    .join('');
}

/** The top-level statements. In `code`, comments and texts are blanked. */
function statementsIn(text: string): { code: string; written: string }[] {
  const code = text.replace(COMMENT_OR_TEXT, (found) => ' '.repeat(found.length));
  const starts = [0];
  let depth = 0;
  for (const { 0: token, index } of code.matchAll(BRACKET_OR_NEW_STATEMENT)) {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    if (token === '\n' && depth === 0) starts.push(index + 1);
  }
  return starts.map((start, at) => ({
    code: code.slice(start, starts.at(at + 1)),
    written: text.slice(start, starts.at(at + 1)),
  }));
}
