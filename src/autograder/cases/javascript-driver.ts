import path from 'node:path';
import { namesIn, type Source, stemOf } from '../languages/source';
import { type Import, type Placement, type ScriptLanguage, undefinedInDriver } from './script-driver';

const MODULE_SYNTAX =
  /^[ \t]*(?:import(?:\s[\w\s,{}*$]+\bfrom)?\s*['"]|import[{*]|export(?:\s*[{*]|\s+(?:default|function|class|const|let|var|async)\b))/m;
const SPECIFIER = /(?<=\b(?:from|import|require)[\s(]*['"`])\.\/([^'"`\n]+?)(?:\.[cm]?js)?(?=['"`])/g;
const NO_EXPORT =
  /^\w+Error: (?:.* an export named '(.+)'|.*?([\w$]+) is not a (?:function|constructor).*)$/m;

export const JAVASCRIPT: ScriptLanguage = {
  extension: '.js',
  fileFor: ({ path: file, text }) =>
    `gridref-${stemOf(file)}.${/\.mjs$/i.test(file) || MODULE_SYNTAX.test(text) ? 'mjs' : 'cjs'}`,
  checker: () => Promise.resolve([process.execPath, '--check']),
  importsOf: ({ text }) => namesIn(text, SPECIFIER),
  syntax: {
    commentOrText:
      /\/\/.*|\/\*[^]*?\*\/|`(?:\\[^]|[^\\`])*`|(["'])(?:\\[^]|[^\\\n])*?\1|\/(?<=[([,=:!&|?] ?\/|return \/)(?:\\.|\[[^\]\n]*\]|[^\\/\n[])+\//g,
    statementEnd:
      /\n(?=[\w$(])(?!(?:else|catch|finally)\b)|(?<=[;}])\s*(?=[\w$])(?!(?:else|catch|finally|from|while)\b)/,
    definition:
      /^(?:(?:export|default|static|async) +)*(?:function[ *]+(\w+)|(?:(?:const|let|var) +|[\w.]+\.)(\w+) *= *(?:async\b *)?(?:function\b|\([^()]*\) *=>|\w+ *=>)|(?!(?:if|for|while|switch|catch)\b)(\w+) *\([^()]*\) *\{)/,
    declaration: /^(?:class|import|export)\b|\bexports\b|^\w+ +\w+ *= *(?:\{|class\b|\((?:function|\(\)))/,
    guard: /^if\b.*\b(?:require\.main|module\.parent|import\.meta|process\.argv\[1\])/,
    input:
      /\bread(?:File)?Sync *\( *(?:0\b|.\/dev\/stdin|process\.stdin)|\b(?:question|prompt|setRawMode) *\(|\.on(?:ce)? *\( *['"`]|\bfor await\b/,
    output: /\b(?:console\.log|process\.exit|stdout\.write) *\(/,
    silence,
  },
  place,
};

function silence(statement: string): string {
  const both = '[process.stdout.write, process.exit]';
  const before = `{ const gridrefKept = ${both}; ${both} = [() => true, () => { throw 0; }]; try { `;
  const after = `} catch {} ${both} = gridrefKept; }`;
  // Only var is seen outside the block. The end comes after any comment, on the next statement's line.
  return (
    before +
    statement.replace(/^(?:const|let)\b/, 'var') +
    (/\/\/[^\n]*$/.test(statement) ? '\n' : '') +
    after
  );
}

function place(driver: Source, file: string, imports: readonly Import[]): Placement {
  const folder = path.dirname(imports.at(0)?.source.path ?? '.');
  const specifiers = new Map(
    imports.map(({ name, source }) => [name, `./${path.relative(folder, source.path)}`]),
  );
  const text = driver.text.replace(SPECIFIER, (written, name: string) =>
    (specifiers.get(name) ?? written).replace(/['"`$\\]/g, '\\$&'),
  );
  const added = { [path.join(folder, file)]: text };
  // `import` finds a CommonJS file's exports by reading it, and misses many unless they are spelt out like this.
  const words = namesIn(driver.text, /\b(?!default\b)([a-zA-Z]\w*)/g);
  const spelt = `;0 && (${words.map((word) => `exports.${word} = `).join('')}0);`;
  for (const { source } of imports) {
    const type = MODULE_SYNTAX.test(source.text) ? 'module' : 'commonjs';
    added[path.join(source.path, '../package.json')] = JSON.stringify({ type });
    if (type === 'commonjs') added[source.path] = `${source.text}\n${spelt}\n`;
  }
  return {
    folder,
    added,
    command: [process.execPath, file],
    findMissing: (stderr) => {
      // Node starts its report with the place of the error.
      const at = stderr.lastIndexOf(`\n${file}:`);
      return at >= 0 || stderr.startsWith(`${file}:`) ? missingIn(stderr.slice(at + 1), driver) : undefined;
    },
  };
}

/** `error` is one that the driver's own code raised. */
function missingIn(error: string, driver: Source): string | undefined {
  const undeclared = /^ReferenceError: (\S+) is not defined/m.exec(error)?.[1];
  if (undeclared !== undefined) throw undefinedInDriver(driver, undeclared);
  const name = NO_EXPORT.exec(error)?.slice(1).join('');
  return name && `The tests use ${name}, but the hand-in does not define and export it.`;
}
