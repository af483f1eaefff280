import type { Declaration } from './declarations';
import { withoutDirectives } from './source';

/** What stands before the brace of a namespace, a class or `extern "C"`. The group is a class's name. */
const SCOPE =
  /(?:\bnamespace\b|\bextern\s*"|(?<!enum\s+)\b(?:class|struct)\s+(\w+))[^()=<]*(?:<[^()=]*>\s*)?$/;
const FUNCTION = /^[^=(]*?((?:\w+::)*(?:operator\s*(?:\(\)|[^\s(]+)|~?\w+))\s*\(/;
const ACCESS = /^\s*(?:(?:public|protected|private)\s*:\s*)*/;
const MAX_HEADING_LENGTH = 1_000;

/**
 * Cuts a C++ file into its functions, each with its class as in `Board::drop`, and the other declarations that are in
 * no class. `masked` is source without comments and literals.
 */
export function cppDeclarationsIn(masked: string): Declaration[] {
  const code = withoutDirectives(masked);
  const lacksBrace = code.split('{').length > code.split('}').length;
  const declarations: Declaration[] = [];
  const classes: (string | undefined)[] = [];
  let own: Declaration['function'];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of code.matchAll(/[{};]/g)) {
    const end = index + 1;
    if (depth > 0) {
      depth += Number(mark === '{') - Number(mark === '}');
      // Where a brace is missing, one at the left margin is taken for its function's last.
      const isCutShort = lacksBrace && depth > 0 && mark === '}' && code[index - 1] === '\n';
      if (!own || (depth > 0 && !isCutShort)) continue;
      const syntaxError = isCutShort ? `expected a } to match each { in ${own.name}` : undefined;
      declarations.push({ start, end, function: own, syntaxError });
      [start, depth] = [end, 0];
      continue;
    }
    start += ACCESS.exec(code.slice(start, index))?.[0].length ?? 0;
    const heading = code.slice(start, index).slice(0, MAX_HEADING_LENGTH);
    const scope = mark === '{' ? SCOPE.exec(heading) : null;
    if (mark === '{' && !scope) {
      const name = FUNCTION.exec(heading)?.[1];
      own = name ? { name: [...classes.filter(Boolean), name].join('::'), body: index } : undefined;
      depth = 1;
      continue;
    }
    if (scope) classes.push(scope.at(1));
    else if (mark === '}') classes.pop();
    else if (!classes.some(Boolean)) declarations.push({ start, end });
    start = end;
  }
  return declarations;
}
