module.exports = {
  roots: ['<rootDir>/tests'],
  testMatch: ['**/*.test.ts'],
  globalSetup: '<rootDir>/scripts/jest-setup.mjs',
  setupFilesAfterEnv: ['<rootDir>/tests/support/process-guard.ts'],
  // A bound on hangs, not a measure: some tests start real servers, compilers and browsers.
  testTimeout: 120_000,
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
