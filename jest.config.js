const { readdirSync, readFileSync } = require('node:fs');
const { availableParallelism } = require('node:os');
const path = require('node:path');

const TESTS = path.join(__dirname, 'tests');
const SLOW = '.slow.test.ts';

const common = {
  roots: [TESTS],
  testEnvironment: '<rootDir>/tests/support/environment.js',
  setupFiles: ['<rootDir>/tests/support/shared-libraries.ts'],
  // Each use of a global is a slow call out of jest's sandbox, unless it is listed here.
  sandboxInjectedGlobals: ['Array', 'JSON', 'Map', 'Math', 'Number', 'Object', 'Set', 'String'],
  // A lazy import names the built file.
  moduleNameMapper: {
    // Game modules are imported by URL, which jest's require does not read.
    '^file://(.*)$': '$1',
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1'],
  },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true },
        },
      },
    ],
  },
};

const mainFiles = readdirSync(TESTS, { recursive: true })
  .filter((name) => name.endsWith('.test.ts') && !name.endsWith(SLOW))
  .map((name) => path.join(TESTS, name));
const onEachDatabase = mainFiles.filter((file) => readFileSync(file, 'utf8').includes('onEachDatabase('));

// `npm test` runs the first project, and `npm run test:slow` the others. `npx jest FILE` runs all of a file.
const projects = [
  { displayName: 'main', testMatch: ['**/*.test.ts', `!**/*${SLOW}`], globals: { ONLY_ON: 'SQLite' } },
  { displayName: 'slow', testMatch: [`**/*${SLOW}`] },
];
if (process.env.GRIDREF_TEST_POSTGRES) {
  projects.push({ displayName: 'postgres', testMatch: onEachDatabase, globals: { ONLY_ON: 'PostgreSQL' } });
}

module.exports = {
  projects: projects.map((project) => ({ ...common, ...project })),
  testSequencer: '<rootDir>/tests/support/sequencer.js',
  globalSetup: '<rootDir>/scripts/jest-setup.mjs',
  // A bound on hangs, not a measure: some tests start real servers, compilers and browsers.
  testTimeout: 120_000,
  // Jest would leave a core idle. The extra worker fills the time in which another waits for a disk or a timer.
  maxWorkers: availableParallelism() + 1,
};
