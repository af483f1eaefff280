// What a Python or JavaScript file does when it is loaded. A beginner's often starts its game even if it is imported,
// which would use up a driver's input.
import { groupBy } from '../../platform/group-by';
import type { Source } from '../languages/source';

/** The patterns after the first read code in which comments and texts are blanked, but for `KEPT_TEXT`. */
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
  readonly input: RegExp;
  readonly output: RegExp;
  /** Rewrites a statement so that it can neither print nor fail, in as many lines. */
  readonly silence: (statement: string) => string;
}

/** A top-level statement, or a function. */
interface Piece {
  readonly source: Source;
  readonly code: string;
}

type Statement = Piece & { readonly written: string };
type Definition = Piece & { readonly name: string };

/** These tell where JavaScript reads its input. */
const KEPT_TEXT = /^['"`](?:\/dev\/stdin|line|data|keypress|close|end).$/;
const CONSTRUCTORS = ['__init__', 'constructor'];
/** The group is set for a method, or another file's function. */
const CALL = /(\.)?\b(\w+) *\(/g;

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

  /** Whether a file would start its game if it were imported. */
  playsOnImport(source: Source): boolean {
    return this.statementsIn(source).some((one) => this.startsGame(one));
  }

  /**
   * The text to import, in which no line has moved. What starts the game is left out. What prints, or follows the
   * game's start and so may need its input, is silenced but still runs, as it may set up what the functions use.
   */
  withoutProgram(source: Source): string {
    const statements = this.statementsIn(source);
    const start = statements.findIndex((one) => this.startsGame(one));
    const edited = statements.map((one, at) => {
      if (this.startsGame(one)) return one.written.replace(/[^\n]/g, '');
      const mayDisturb = this.runsOnImport(one) && ((start >= 0 && at > start) || this.prints(one));
      return mayDisturb ? this.syntax.silence(one.written) : one.written;
    });
    return statements.length === 0 ? source.text : edited.join('');
  }

  private startsGame(statement: Statement): boolean {
    return (
      this.runsOnImport(statement) && (this.reads(statement) || /(?<![\w.])main *\(/.test(statement.code))
    );
  }

  private runsOnImport(statement: Statement): boolean {
    return !this.isInert(statement) && !this.syntax.guard.test(statement.code);
  }

  private isInert({ code }: Statement): boolean {
    return this.syntax.definition.test(code) || this.syntax.declaration.test(code);
  }

  private codeOf({ text }: Source): string {
    const blank = (found: string): string => (KEPT_TEXT.test(found) ? found : ' '.repeat(found.length));
    return text.replace(this.syntax.commentOrText, blank);
  }

  /** There are none in a file whose brackets do not match. */
  private statementsIn(source: Source): Statement[] {
    const code = this.codeOf(source);
    const starts = [0];
    let depth = 0;
    const tokens = new RegExp(`[([{}\\])]|${this.syntax.statementEnd.source}`, 'g');
    for (const { 0: token, index } of code.matchAll(tokens)) {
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

/** Gives a test of whether code does `deed`, itself or through the functions that it calls by name. */
function reaching(deed: RegExp, definitions: readonly Definition[]): (piece: Piece) => boolean {
  const keysOf = ({ source, name }: Definition): string[] => [name, `${source.path}:${name}`];
  const defined = new Set(definitions.flatMap(keysOf));
  // A plain call is of the file's own function, if it has one of that name.
  const callsIn = ({ source, code }: Piece): string[] =>
    Array.from(code.matchAll(CALL), ([, dot = '', name]) =>
      dot === '' && defined.has(`${source.path}:${name}`) ? `${source.path}:${name}` : name,
    );
  const calls = definitions.flatMap((caller) => callsIn(caller).map((key) => ({ caller, key })));
  const callsOf = groupBy(calls, ({ key }) => key);
  const doers = new Set(definitions.filter(({ code }) => deed.test(code)).flatMap(keysOf));
  for (const key of doers) {
    for (const next of (callsOf.get(key) ?? []).flatMap(({ caller }) => keysOf(caller))) doers.add(next);
  }
  return (piece) => deed.test(piece.code) || callsIn(piece).some((key) => doers.has(key));
}
