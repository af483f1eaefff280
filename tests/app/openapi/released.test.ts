import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { spec } from '../../support/contract';
import { breakingChanges } from './compare';

/** The OpenAPI file of release 0.1.0. Programs were written against it, so it is never replaced. */
const RELEASED = gunzipSync(readFileSync(path.join(__dirname, 'fixtures/released.json.gz'))).toString();

/** The release stated these wrongly. What the server takes has not changed. */
const CORRECTED_LIMITS = [
  'AnswersRequest answers maxItems: 10000 became 5000',
  'RunsRequest runs maxItems: 10000 became 500',
  'RunsRequest runs minItems: absent became 1',
];

test('the OpenAPI file differs from the released one only by additions and corrected limits', () => {
  expect(breakingChanges(JSON.parse(RELEASED), spec)).toEqual(CORRECTED_LIMITS);
});

test('no enum constant is renamed, and none newly shares its name, which would clash in Go', () => {
  const constantsOf = ({ components }) =>
    Object.entries(components.schemas).flatMap(([type, schema]) =>
      (schema['x-enum-varnames'] ?? schema.enum ?? []).map((name) => ({ type, name })),
    );
  const plain = (name: string) => name.replaceAll('-', '').toLowerCase();
  const clashesIn = (constants) =>
    constants
      .map(({ name }) => plain(name))
      .filter((name, index, names) => names.indexOf(name) < index)
      .sort();
  const [released, today] = [JSON.parse(RELEASED), spec].map(constantsOf);
  expect(today).toEqual(expect.arrayContaining(released));
  expect(clashesIn(today)).toEqual(clashesIn(released));
});

describe('the comparison', () => {
  function changesAfter(mutate) {
    const copy = JSON.parse(RELEASED);
    mutate({
      ...copy.components.schemas,
      ...copy.components,
      paths: copy.paths,
      undo: copy.paths['/v1/games/{id}/undo'].post,
    });
    return breakingChanges(JSON.parse(RELEASED), copy);
  }

  test.each([
    ['/v1/me: was removed', (s) => delete s.paths['/v1/me']],
    ['/v1/games/{id} delete: was removed', (s) => delete s.paths['/v1/games/{id}'].delete],
    ['Problem title: was removed', (s) => delete s.Problem.properties.title],
    ['Keep: was removed', (s) => delete s.schemas.Keep],
    ['Keep enum: "best" was removed', (s) => (s.Keep.enum = s.Keep.enum.filter((value) => value !== 'best'))],
    ['post 412: was removed', (s) => delete s.undo.responses[412]],
    [
      '409 codes: "game-over" was removed',
      ({ undo }) =>
        (undo.responses[409].description = undo.responses[409].description.replace('`game-over`', '')),
    ],
    ['200 header ETag: was removed', (s) => delete s.undo.responses[200].headers.ETag],
    ['200 application/json: was removed', (s) => (s.undo.responses[200].content = {})],
    ['Game id type: "string" became "integer"', (s) => (s.Game.properties.id.type = 'integer')],
    ['Game id nullable: absent became true', (s) => (s.Game.properties.id.nullable = true)],
    ['opensAt nullable: true became absent', (s) => delete s.AssignmentChange.properties.opensAt.nullable],
    [
      'board items type: "string" became "number"',
      (s) => (s.RoomRequest.properties.board.items.type = 'number'),
    ],
    [
      'MovesRequest notation $ref',
      (s) => (s.MovesRequest.properties.notation.allOf[0].$ref = '#/components/schemas/Keep'),
    ],
    ['MovesRequest moves enum: absent became', (s) => (s.MovesRequest.properties.moves.enum = ['d'])],
    ['MovesRequest notation: is newly required', (s) => s.MovesRequest.required.push('notation')],
    ['StepsRequest steps: is newly required', (s) => (s.StepsRequest.required = ['steps'])],
    [
      'Game required: "id" was removed',
      (s) => (s.Game.required = s.Game.required.filter((name) => name !== 'id')),
    ],
    ['steps maximum: absent became 9', (s) => (s.StepsRequest.properties.steps.maximum = 9)],
    ['steps default: absent became 1', (s) => (s.StepsRequest.properties.steps.default = 1)],
    ['header Idempotency-Key: was removed', (s) => s.undo.parameters.pop()],
    ['header If-Match: is newly required', (s) => (s.undo.parameters[1].required = true)],
    [
      'query why: is newly required',
      (s) => s.undo.parameters.push({ in: 'query', name: 'why', required: true }),
    ],
    ['body: is newly required', (s) => (s.undo.requestBody.required = true)],
    ['security: {} was removed', (s) => s.undo.security.shift()],
    ['operationId: "undoMoves" became "undo"', (s) => (s.undo.operationId = 'undo')],
  ])('finds %s', (change, mutate) => {
    expect(changesAfter(mutate)).toEqual([expect.stringContaining(change)]);
  });

  test.each([
    ['a path', (s) => (s.paths['/v1/new'] = { post: s.undo })],
    ['a schema', (s) => (s.schemas.New = { type: 'string' })],
    ['an enum value', (s) => s.Keep.enum.unshift('first')],
    ['an optional request field', (s) => (s.MovesRequest.properties.why = { type: 'string' })],
    ['an optional parameter', (s) => s.undo.parameters.unshift({ in: 'query', name: 'why' })],
    ['a request field made optional', (s) => delete s.MovesRequest.required],
    ['a required response field', (s) => s.Game.required.push('scene') && (s.Game.properties.scene = {})],
    ['an error code', (s) => (s.undo.responses[409].description += '\n\n`new-code`: New.')],
    ['other wording', (s) => Object.assign(s.MovesRequest, { description: 'Keys.', example: {} })],
    [
      'another order',
      (s) => [s.undo.parameters, s.Game.required, s.ErrorCode.enum].forEach((list) => list.reverse()),
    ],
  ])('allows %s', (_what, mutate) => {
    expect(changesAfter(mutate)).toEqual([]);
  });
});
