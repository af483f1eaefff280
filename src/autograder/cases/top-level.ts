// What a Python or JavaScript file does when it is loaded. A beginner's often starts its game even if it is imported,
// which would use up a driver's input.
import { groupBy } from '../../platform/group-by';
import { namesIn, type Source } from '../languages/source';

/** All but the first read code in which comments and texts are blanked. */
export interface Syntax {
  readonly commentOrText: RegExp;
  /** It counts only outside brackets. */
  readonly statementEnd: RegExp;
  /** A function's or a method's first line, with its name in a group. */
  readonly definition: RegExp;
  /** Any other statement that runs none of the file's code. */
  readonly declaration: RegExp;
  /** A statement that runs only if the file is the program. */
  readonly guard: RegExp;
  /** Its group holds the variables. */
  readonly assignment: RegExp;
  readonly input: RegExp;
  readonly output: RegExp;
}

/** A top-level statement, or a function. */
interface Piece {
  readonly source: Source;
  readonly code: string;
}

type Statement = Piece & { readonly written: string };
type Definition = Piece & { readonly name: string };

const CONSTRUCTORS = ['__init__', 'constructor'];
/** The group is set for a method, or another file's function. */
const CALL = /(\.\s*)?\b(\w+) *\(/g;

export class TopLevel {
  private readonly reads: (piece: Piece) => boolean;
  private readonly prints: (piece: Piece) => boolean;

  /** `sources` are all that a hand-in has in one language. */
  constructor(
    sources: readonly Source[],
    private readonly syntax: Syntax,
  ) {
    const definitions = sources.flatMap((source) => this.definitionsIn(source));
    this.reads = reaching(syntax.input, definitions);
    this.prints = reaching(syntax.output, definitions);
  }

  /** Whether a file reads input when it is run as the program. */
  plays(source: Source): boolean {
    return this.statementsIn(source).some((one) => !this.isInert(one) && this.reads(one));
  }

  /** The text less the code that would play the game or print when it is imported. No line moves. */
  withoutProgram(source: Source): string {
    const statements = this.statementsIn(source);
    const program = this.programIn(
      statements.filter((one) => !this.isInert(one) && !this.syntax.guard.test(one.code)),
    );
    if (program.length === 0) return source.text;
    return statements
      .map((one) => (program.includes(one) ? one.written.replace(/[^\n]/g, '') : one.written))
      .join('');
  }

  private programIn(statements: readonly Statement[]): Statement[] {
    const { assignment, output } = this.syntax;
    const plays = (one: Piece): boolean => this.reads(one) || /(?<![\w.])main *\(/.test(one.code);
    if (!statements.some(plays)) return statements.filter(({ code }) => code.search(output) === 0);

    const lost = new Set<string>();
    return statements.filter((one) => {
      const variables = assignment.exec(one.code)?.[1];
      const usesLost = namesIn(one.code, /(?<![\w.])(\w+)/g).some((name) => lost.has(name));
      // The file's functions may need a variable, even if making it may print.
      if (!plays(one) && !usesLost && (variables !== undefined || !this.prints(one))) return false;
      const assigned =
        variables === undefined ? namesIn(one.code, /(\w+) *=(?!=)/g) : namesIn(variables, /(\w+)/g);
      for (const name of assigned) lost.add(name);
      return true;
    });
  }

  private isInert({ code }: Piece): boolean {
    return this.syntax.definition.test(code) || this.syntax.declaration.test(code);
  }

  private codeOf({ text }: Source): string {
    const blank = (found: string): string =>
      /^.\/dev\/stdin.$/.test(found) ? found : ' '.repeat(found.length);
    return text.replace(this.syntax.commentOrText, blank);
  }

  /** There are none in a file whose brackets do not match. */
  private statementsIn(source: Source): Statement[] {
    const code = this.codeOf(source);
    const starts = [0];
    let depth = 0;
    for (const { 0: token, index } of code.matchAll(
      new RegExp(`[([{}\\])]|${this.syntax.statementEnd.source}`, 'g'),
    )) {
      if (/[([{]/.test(token)) depth++;
      else if (/[)\]}]/.test(token)) depth--;
      else if (depth === 0) starts.push(index + token.length);
    }
    if (depth !== 0) return [];
    return starts.map((start, at) => ({
      source,
      code: code.slice(start, starts.at(at + 1)).trimStart(),
      written: source.text.slice(start, starts.at(at + 1)),
    }));
  }

  /** A function is its first line and those that are indented under it. A constructor has its class's name. */
  private definitionsIn(source: Source): Definition[] {
    const lines = this.codeOf(source)
      .split('\n')
      .filter((line) => line.trim() !== '');
    const indents = lines.map((line) => line.search(/\S/));
    let lastClass = '';
    return lines.flatMap((line, at) => {
      lastClass = /\bclass +(\w+)/.exec(line)?.[1] ?? lastClass;
      const name = this.syntax.definition.exec(line.trimStart())?.slice(1).join('');
      if (name === undefined) return [];
      let end = at + 1;
      while (indents[end] > indents[at] || /^\s*[){]/.test(lines.at(end) ?? '')) end++;
      const code = lines.slice(at, end).join('\n').replace(name, '');
      return { source, code, name: CONSTRUCTORS.includes(name) ? lastClass : name };
    });
  }
}

/** Gives a test of whether code does `deed`, itself or through the functions that it calls. They are known by name alone. */
function reaching(deed: RegExp, definitions: readonly Definition[]): (piece: Piece) => boolean {
  const byName = groupBy(definitions, ({ name }) => name);
  const calledBy = ({ source, code }: Piece): Definition[] =>
    [...code.matchAll(CALL)].flatMap((call) => {
      const named = byName.get(call[2]) ?? [];
      const own = named.filter((one) => one.source === source);
      return call.at(1) === undefined && own.length > 0 ? own : named;
    });
  return (piece) => {
    const reached = new Set([piece]);
    for (const one of reached) {
      if (deed.test(one.code)) return true;
      for (const next of calledBy(one)) reached.add(next);
    }
    return false;
  };
}
