import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { importRule } from './scripts/import-rules.js';

const TSOA = { regex: '^tsoa$', message: 'Import @tsoa/runtime: tsoa itself loads its compiler.' };
const NODE = { regex: '^node:', message: 'Pure rules use no Node API.' };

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
  {
    files: ['src/**/*.ts'],
    plugins: { gridref: { rules: { imports: importRule } } },
    rules: { 'gridref/imports': 'error', 'no-restricted-imports': ['error', { patterns: [TSOA] }] },
  },
  {
    files: ['src/engine/**', 'src/games/*/rules/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [TSOA, NODE] }],
      'no-restricted-globals': ['error', 'Date', 'performance', 'process', 'Buffer', 'setTimeout'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
