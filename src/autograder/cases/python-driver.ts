import path from 'node:path';
import { namesIn, type Source, stemOf } from '../languages/source';
import { readAsset } from './launchers';
import {
  type Import,
  isAt,
  moduleOf,
  type Placement,
  type ScriptLanguage,
  undefinedInDriver,
} from './script-driver';

const NO_MEMBER =
  /^AttributeError: (?:type object )?'(?!NoneType)([A-Z]\w*)' (?:object )?has no attribute '(\w+)'/m;
const NO_NAME = /^\w+Error: (?:cannot import name|module '[\w.]+' has no attribute|name) '(\w+)'/m;

export const PYTHON: ScriptLanguage = {
  extension: '.py',
  fileFor: (driver) => `gridref-${stemOf(driver.path)}.py`,
  checker: async () => ['python3', '-c', await readAsset('imports.py')],
  importsOf: (_, printed) => namesIn(printed.replaceAll('.', '/'), /(\S+)/g),
  syntax: {
    commentOrText: /#.*|("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2/g,
    statementEnd: /(?<!\\)\n(?=\S)(?!(?:else|elif|except|finally)\b)/,
    definition: /^(?:async +)?def +(\w+)|^(\w+) *= *lambda\b/,
    declaration: /^(?:@|(?:class|import|from)\b)/,
    guard: /^if\b.*\b__name__\b/,
    input: /\binput *\(|\bstdin\.read\w* *\(|\bin +(?:sys\.)?stdin\b/,
    output: /\b(?:print|exit|quit|stdout\.write) *\(/,
    silence,
  },
  place,
};

function silence(statement: string): string {
  const lib = "__import__('contextlib')";
  const quiet = `${lib}.suppress(BaseException), ${lib}.redirect_stdout(__import__('io').StringIO())`;
  return `with ${quiet}: exec(${JSON.stringify(statement)})${statement.replace(/[^\n]/g, '')}`;
}

function place(
  driver: Source,
  file: string,
  imports: readonly Import[],
  sources: readonly Source[],
): Placement {
  const folder = imports.map(homeOf).at(0) ?? path.dirname(sources.at(0)?.path ?? '.');
  const added = { [path.join(folder, file)]: driver.text };
  for (const { name, source } of imports) {
    if (moduleOf(source.path) !== path.join(folder, name) || !source.path.endsWith('.py')) {
      added[path.join(folder, `${name}.py`)] = source.text;
    }
  }
  // As in an IDE, a file may also import from the folders above its own.
  const above = folder === '.' ? [] : folder.split('/').map((_, depth) => '../'.repeat(depth + 1));
  const searchPath = [...above, process.env.PYTHONPATH ?? []].flat().join(path.delimiter);
  return {
    folder,
    added,
    command: ['env', `PYTHONPATH=${searchPath}`, 'python3', file],
    findMissing: (stderr) => {
      const lastCall = stderr.slice(stderr.lastIndexOf('  File "'));
      return lastCall.startsWith(`  File "${file}"`) ? missingIn(lastCall, driver) : undefined;
    },
  };
}

/** The folder from which a file can be imported by the driver's name for it. */
function homeOf({ name, source }: Import): string {
  const above = moduleOf(source.path).slice(0, -name.length);
  return isAt(source, name) ? path.join(above, '.') : path.dirname(source.path);
}

/** `error` is one that the driver's own code raised. */
function missingIn(error: string, driver: Source): string | undefined {
  const member = NO_MEMBER.exec(error);
  if (member) return `The class ${member[1]} has no method or attribute called ${member[2]}.`;
  const name = NO_NAME.exec(error)?.[1];
  if (name === undefined) return undefined;
  if (/^NameError/m.test(error) && !/\bimport\s*\*/.test(driver.text)) throw undefinedInDriver(driver, name);
  return `The tests use ${name}, but the hand-in has no function, class or variable of that name.`;
}
