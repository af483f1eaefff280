import path from 'node:path';
import ts from 'typescript';

const WEB = path.resolve(__dirname, '../../../src/web');
const SAMPLE = path.join(WEB, 'sample.ts');
const IMPORTS =
  "import { get, getAll, post } from './api/client.js'; import { urlOf } from './api/request.js';";

const RIGHT = [
  "(await get('/v1/games/{id}', { path: { id: 'a' } })).turn.toFixed()",
  "post('/v1/games/{id}/moves', { path: { id: 'a' }, body: { moves: 'w' } })",
  "post('/v1/students/import', { query: { dryRun: true }, body: new ArrayBuffer(0) })",
  "(await getAll('/v1/students', {}))[0].name.trim()",
  "urlOf('/v1/watch/{watchId}/board', { path: { watchId: 'a' }, query: { format: 'svg' } })",
];
const WRONG = [
  ['a path', "get('/v1/game/{id}', { path: { id: 'a' } })"],
  ['a method', "post('/v1/me', {})"],
  ['a missing path parameter', "get('/v1/games/{id}', {})"],
  ["a path parameter's name", "get('/v1/games/{id}', { path: { gameId: 'a' } })"],
  ["a query parameter's name", "get('/v1/students', { query: { limit: 1, size: 1 } })"],
  [
    "a query parameter's value",
    "urlOf('/v1/games/{id}/board', { path: { id: 'a' }, query: { format: 'gif' } })",
  ],
  ['a missing body', "post('/v1/games/{id}/moves', { path: { id: 'a' } })"],
  [
    'a field of the body',
    "post('/v1/games/{id}/moves', { path: { id: 'a' }, body: { moves: 'w', key: 'w' } })",
  ],
  ['a field of the answer', "(await get('/v1/me', {})).nickname"],
  ["a field of a list's item", "(await getAll('/v1/students', {}))[0].nickname"],
  ['a list that is none', "getAll('/v1/me', {})"],
];

/** Compiles the calls as one more file of the pages, and gives those that the compiler refuses. */
function refusedAmong(calls: string[]) {
  const lines = [IMPORTS, ...calls.map((call) => `${call};`)];
  const { config } = ts.readConfigFile(path.join(WEB, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, WEB);
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (path.resolve(file) === SAMPLE ? lines.join('\n') : ts.sys.readFile(file));
  const program = ts.createProgram([SAMPLE], options, host);
  const sample = program.getSourceFile(SAMPLE);
  const errors = ts.getPreEmitDiagnostics(program, sample);
  return errors.map(({ start }) => lines[sample.getLineAndCharacterOfPosition(start).line].slice(0, -1));
}

describe("the types of the pages' API calls", () => {
  let refused: string[];
  beforeAll(() => {
    refused = refusedAmong([...RIGHT, ...WRONG.map(([, call]) => call)]);
  });

  test.each(RIGHT)('accept %s', (call) => expect(refused).not.toContain(call));
  test.each(WRONG)('refuse a mistake in %s', (_, call) => expect(refused).toContain(call));
});
