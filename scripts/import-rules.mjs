// The linter's rule for which file of src/ may import which. docs/contributors/architecture.md gives the reasons.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './project.mjs';

const MAY_IMPORT = JSON.parse(readFileSync(new URL('import-rules.json', import.meta.url), 'utf8'));

/** Where a request or a command comes in, and so where the wiring is used. */
const ENTRY_POINT = /(controller\.ts|^app\/main\.ts)$|\/commands\//;
const LISTS = ['games/index.ts', 'games/commands.ts'];
const WIRE_TYPES = /wire\.ts$/;
const CHECKER = /^games\/[^/]+\/checker\//;
const PURE = /^(engine|games\/[^/]+\/rules)\//;
const PURE_PLATFORM = /^platform\/(errors|limits|schema)$/;

const folderOf = (file) => file.split('/')[0];
const gameOf = (file) => /^games\/(?!(?:index|commands)(?:\.[jt]s)?$)([^/]+)/.exec(file)?.[1];

/** Why `file` may not import `target`, or undefined. Both are paths inside src/. */
function faultOf(file, target, isTypeOnly) {
  const [from, to] = [folderOf(file), folderOf(target)];
  const game = gameOf(target);
  if (game && game !== gameOf(file) && !LISTS.includes(file) && !(WIRE_TYPES.test(file) && isTypeOnly)) {
    return `Only the lists in games/ may import from games/${game}/. Ask the game's definition instead.`;
  }
  if (PURE.test(file) && !isTypeOnly && !PURE.test(target) && !PURE_PLATFORM.test(target)) {
    return 'Pure rules may use only other pure rules, and the errors, limits and schema of platform/.';
  }
  if (from === to || MAY_IMPORT[from].includes(to)) return undefined;
  if (from !== 'platform' && from !== 'web' && ENTRY_POINT.test(file)) return undefined;
  if (CHECKER.test(file) && to === 'autograder') return undefined;
  return `${from}/ may import only: ${MAY_IMPORT[from].join(', ') || 'nothing'}.`;
}

export const importRule = {
  create(context) {
    const inSrc = (file) => path.relative(path.join(ROOT, 'src'), file).replaceAll(path.sep, '/');
    const check = ({ source, importKind, exportKind }) => {
      if (!source?.value?.startsWith('.')) return;
      const target = inSrc(path.resolve(path.dirname(context.filename), source.value));
      const message = faultOf(inSrc(context.filename), target, (importKind ?? exportKind) === 'type');
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
