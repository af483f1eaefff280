// The linter's rule for which file of src/ may import which. docs/contributors/architecture.md gives the reasons.
const path = require('node:path');

const SRC = path.join(__dirname, '..', 'src');
/** A folder may import only those after it. web/ runs in the browser, and shares no code with them. */
const LAYERS = ['app', 'games', 'course', 'autograder', 'play', 'render', 'engine', 'platform'];
const GAME_LISTS = ['games/index.ts', 'games/commands.ts'];
const PURE = /^(engine|games\/[^/]+\/rules)\//;
const PURE_PLATFORM = /^platform\/(errors|limits|schema)$/;

const folderOf = (file) => file.split('/')[0];
const gameOf = (file) => /^games\/(?!(?:index|commands)(?:\.[jt]s)?$)([^/]+)/.exec(file)?.[1];

/** Why `file` may not import `target`, or undefined. Both are paths inside src/. */
function faultOf(file, target, isTypeOnly) {
  const game = gameOf(target);
  // Released fields of the API, such as a Game's `boxedIn`, name a game.
  if (game && isTypeOnly && file.endsWith('wire.ts')) return undefined;
  if (game && game !== gameOf(file) && !GAME_LISTS.includes(file)) {
    return `Only the lists in games/ may import from games/${game}/. Ask the game's definition instead.`;
  }
  if (PURE.test(file) && !isTypeOnly && !PURE.test(target) && !PURE_PLATFORM.test(target)) {
    return 'Pure rules may use only other pure rules, and the errors, limits and schema of platform/.';
  }
  const [from, to] = [folderOf(file), folderOf(target)];
  const below = LAYERS.includes(from) ? LAYERS.slice(LAYERS.indexOf(from) + 1) : [];
  if (from === to || below.includes(to)) return undefined;
  return `${from}/ may import only the folders below it: ${below.join(', ') || 'none'}.`;
}

const importRule = {
  create(context) {
    const inSrc = (file) => path.relative(SRC, file).replaceAll(path.sep, '/');
    const check = ({ type, source, importKind, exportKind }) => {
      if (!source?.value?.startsWith('.')) return;
      const target = inSrc(path.resolve(path.dirname(context.filename), source.value));
      const isTypeOnly = type === 'TSImportType' || (importKind ?? exportKind) === 'type';
      const message = faultOf(inSrc(context.filename), target, isTypeOnly);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
      TSImportType: check,
    };
  },
};

module.exports = { LAYERS, importRule };
