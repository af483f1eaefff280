import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders of src/ that each one may import. docs/contributors/architecture.md gives the reasons. */
const MAY_IMPORT = {
  core: [],
  games: ['core'],
  render: ['core'],
  text: ['core'],
  levels: ['core', 'games', 'text', 'system'],
  solver: ['core', 'games'],
  system: ['core'],
  grading: ['core', 'games', 'text', 'solver', 'system'],
  workers: ['core', 'games', 'render', 'levels', 'solver', 'grading', 'system'],
  service: ['core', 'games', 'render', 'levels', 'solver', 'grading', 'workers'],
  store: ['core', 'levels', 'grading', 'service', 'system'],
  http: ['core', 'games', 'render', 'levels', 'solver', 'grading', 'workers', 'service', 'system'],
  web: [],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'cli'];
const PURE = ['core', 'games', 'solver'];

function importRule(folder, ...extraPatterns) {
  const banned = FOLDERS.filter((other) => other !== folder && !MAY_IMPORT[folder].includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${banned.join('|')})/`,
      message: `${folder}/ may import only: ${MAY_IMPORT[folder].join(', ') || 'nothing'}.`,
    },
    { regex: '^tsoa$', message: 'Import @tsoa/runtime: tsoa itself loads its compiler.' },
    ...extraPatterns,
  ];
  if (PURE.includes(folder)) patterns.push({ regex: '^node:', message: `${folder}/ uses no Node API.` });
  return { 'no-restricted-imports': ['error', { patterns }] };
}

const otherGame = { regex: '^\\.\\./(boxed-in|chaser)/', message: 'Games do not import each other.' };

export default defineConfig(
  { ignores: ['dist', 'data', 'coverage', 'src/*/generated', '**/node_modules'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { curly: ['error', 'multi-line'] } },
  { files: ['tests/**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['src/**/*.ts', 'bench/**/*.ts', 'scripts/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-misused-spread': ['error', { allow: ['string'] }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      eqeqeq: 'error',
    },
  },
  Object.keys(MAY_IMPORT).map((folder) => ({ files: [`src/${folder}/**`], rules: importRule(folder) })),
  { files: ['src/games/*/**'], rules: importRule('games', otherGame) },
  {
    files: ['src/core/**', 'src/games/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'process', 'Buffer', 'setTimeout'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
