import { buffer } from 'node:stream/consumers';
import { type Entry, type FileEntry, isFile } from '../platform/archive/entry';
import { groupBy } from '../platform/group-by';
import { digest } from '../platform/ids';
import { decodeText } from '../platform/text/decode';

/** How a language writes what is not plain code. A pattern may end with the file, so that none has to backtrack. */
interface Syntax {
  readonly files: RegExp;
  /** Matches white space, a comment, or in its first group a literal. */
  readonly tokens: RegExp;
}

const LINE_COMMENT = /\/\/.*/;
const BLOCK_COMMENT = /\/\*[^]*?(?:\*\/|$)/;
const NESTED_COMMENT = /\/\*(?:\/\*[^]*?(?:\*\/|$)|[^])*?(?:\*\/|$)/;
const DOUBLE_QUOTED = /"(?:\\[^]|[^"\\\n])*"?/;
const SINGLE_QUOTED = /'(?:\\[^]|[^'\\\n])*'?/;
const TRIPLE_QUOTED = /"""(?:\\[^]|[^\\])*?(?:"""|\\?$)|'''(?:\\[^]|[^\\])*?(?:'''|\\?$)/;
/** Unlike a quoted string, it leaves alone the apostrophes of Rust's lifetimes and of 1'000. */
const CHARACTER = /'(?:\\.[^'\n]{0,8}|[^'\\\n])'/;
const CPP_RAW = /R"(?<delimiter>[^\s()]{0,16})\([^]*?(?:\)\k<delimiter>"|$)/;
const CSHARP_RAW = /@\$?"(?:""|[^"])*"?|"""[^]*?(?:"""|$)/;
const RUST_STRING = /\bb?r(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)|"(?:\\[^]|[^"\\])*"?/;
const TEMPLATE = /`(?:\\[^]|[^`\\])*`?/;
/** JavaScript's slash starts a pattern only where it cannot divide. */
const PATTERN = /\/(?![/*])(?<=(?:[(,=:[!&|?{;>]|return)\s{0,99}\/)(?:\\.|[^/\\\n]){1,999}\//;

const C = syntax('c|cc|cpp|cxx|h|hh|hpp|hxx', [CPP_RAW, DOUBLE_QUOTED, CHARACTER]);
const SYNTAXES: readonly Syntax[] = [
  C,
  syntax('java|kt', [TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER]),
  syntax('cs', [CSHARP_RAW, DOUBLE_QUOTED, CHARACTER]),
  syntax('rs', [RUST_STRING, CHARACTER], [LINE_COMMENT, NESTED_COMMENT]),
  syntax('[cm]?js|ts|go', [TEMPLATE, DOUBLE_QUOTED, SINGLE_QUOTED, PATTERN]),
  syntax('py|rb|r', [TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED], [/#.*/]),
];
const HEADER = /\.h(h|pp|xx)?(\.txt)?$/i;
const NO_EXTENSION = /(^|\/)[^./]+(\.txt)?$/i;
const NOT_THE_STUDENTS =
  /(^|\/)(\._|(\.[^/]+|__MACOSX|node_modules|venv|site-packages|CMakeFiles|obj|target)\/)/;
const MAX_BYTES = 1024 * 1024;
const MIN_PROGRAMS_WITH_SKELETON = 3;

function syntax(extensions: string, literals: RegExp[], comments = [LINE_COMMENT, BLOCK_COMMENT]): Syntax {
  const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');
  return {
    files: new RegExp(String.raw`\.(${extensions})(\.txt)?$`, 'i'),
    tokens: new RegExp(String.raw`(${anyOf(literals)})|${anyOf(comments)}|\s+`, 'g'),
  };
}

/** A digest of each source file without its white space and comments. Headers alone are no program, and give none. */
export async function digestCode(entries: readonly Entry[]): Promise<string[]> {
  const files = entries.filter(isFile).filter(({ path }) => !NOT_THE_STUDENTS.test(path));
  const digests = new Set<string>();
  let isProgram = false;
  for (const file of files) {
    const named = SYNTAXES.find(({ files: pattern }) => pattern.test(file.path));
    if (!named && !NO_EXTENSION.test(file.path)) continue;
    const code = await bareCode(file, named ?? C);
    // The checkers find C under any name.
    if (code === '' || (!named && !(code.includes('){') && code.includes(';}')))) continue;
    digests.add(digest(code));
    isProgram ||= !HEADER.test(file.path);
  }
  return isProgram ? [...digests].sort() : [];
}

/** Empty for a file that is not text. One that is too large to be handwritten is known by its size. */
async function bareCode({ size, open }: FileEntry, { tokens }: Syntax): Promise<string> {
  if (size > MAX_BYTES) return String(size);
  try {
    // A literal may span lines, as a docstring does, and is indented with the code around it.
    const lines = decodeText(await buffer(await open())).split('\n');
    return lines
      .map((line) => line.trim())
      .join('\n')
      .replace(tokens, '$1');
  } catch {
    return '';
  }
}

/**
 * Groups the hand-ins that have the same code. A file that most of the different programs hold was given out, so
 * it makes no difference whether a hand-in has that beside its own.
 */
export function findCopies<T extends { readonly code?: readonly string[] }>(handIns: readonly T[]): T[][] {
  const programs = [...groupBy(handIns, ({ code = [] }) => code.join() || undefined).values()];
  const holders = new Map<string, number>();
  for (const file of programs.flatMap(([{ code = [] }]) => code)) {
    holders.set(file, (holders.get(file) ?? 0) + 1);
  }
  const skeletonHolders = Math.max(MIN_PROGRAMS_WITH_SKELETON, (programs.length + 1) / 2);
  const isOwn = (file: string): boolean => (holders.get(file) ?? 0) < skeletonHolders;
  const alike = groupBy(handIns, ({ code = [] }) => code.filter(isOwn).join() || code.join() || undefined);
  return [...alike.values()].filter((group) => group.length > 1);
}
