// Jest loads every module afresh for each test file, which takes seconds for the server's libraries.
// These are the real ones, loaded once for each of jest's workers. A library that gridref patches, such as
// tsoa's, cannot be listed, as each file would patch it again.
const SHARED = [
  'ajv',
  'ajv-formats',
  'better-sqlite3',
  'chardet',
  'esbuild',
  'express',
  'form-data',
  'formidable',
  'iconv-lite',
  'markdown-it',
  'pg',
  'pino',
  'piscina',
  'playwright-core',
  'prom-client',
  'validator',
  'yaml',
  'zod',
];

for (const name of SHARED) jest.doMock(name, () => globalThis.requireOutsideSandbox(name));
