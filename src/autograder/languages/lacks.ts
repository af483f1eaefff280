import { plainHead } from '../reports/plain-text';
import { NotMarked } from '../verdict';

/** How shells, compilers and runtimes say that the machine lacks a tool or a library, or has one that is too old. */
const LACKS: readonly RegExp[] = [
  // A program. Those for a Windows console do nothing that a mark depends on.
  /^\S*(?:sh|make(?:\[\d+\])?|env): (?:(?:line )?\d+: )?(?:exec: )?['‘]?(?!\.|cls\b|pause\b|clear\b)[^\s:]+: (?:(?:command )?not found|No such file)/i,
  /^[^\s:]*[./][^\s:]*: (?:line )?\d+: (?!\.|cls\b|pause\b|clear\b)[\w+./-]+: (?:command )?not found$/,
  /error while loading shared libraries|version `GLIBC\w*_[\d.]+' not found|^pyenv: |^error: rustup |bad interpreter/,
  /No space left on device|Cannot allocate memory|Killed signal terminated program|cannot execute ['‘]cc1/,
  // Python and JavaScript
  /^ModuleNotFoundError: |^ImportError: attempted relative import|python[\d.]*: No module named |No matching distribution found/,
  /Cannot find (?:package|module) '[^./]|^npm (?:error|ERR!) (?:network|code E(?:AI_AGAIN|NOTFOUND))/,
  // Java
  /error: package \S+ does not exist|UnsupportedClassVersionError|class file has wrong version|is a preview feature|are a preview feature|not supported in -source/,
  // C and C++
  /fatal error: .*(?:No such file|file not found)|ld: (?:cannot find -l|library .*not found)|was not found in the pkg-config search path/,
  /unrecognized command[ -]line option|file format not recognized/,
  // Rust
  /no matching package named|failed to (?:download|get `\S+` as a dependency|select a version)|linker `\S+` not found/,
  /requires rustc|lock file version|feature `edition\d+`|this version of Cargo is older|use of unstable library feature/,
  // C#
  /error (?:NU1\d+|NETSDK\d+|CS0234|CS0006)|No \.NET SDKs were found|You must install or update \.NET|Couldn't find a valid ICU package/,
];
const MAX_LINE_LENGTH = 300;

/** Throws if the output of a build or run that failed shows that it needs something, other than `known`, that is not here. */
export function requireNothingLacking(output: string, known?: string): void {
  const line = output
    .split('\n')
    .filter((whole) => known === undefined || !whole.includes(known))
    .map((whole) => whole.slice(0, 4 * MAX_LINE_LENGTH))
    .find((one) => LACKS.some((pattern) => pattern.test(one)));
  if (line === undefined) return;
  throw new NotMarked(
    `It needs something that is not on this machine or in the hand-in: ${plainHead(line.trim(), MAX_LINE_LENGTH)}`,
  );
}
