import { ICE, useGames } from '../support/added-games';
import { operations, spec } from '../support/contract';
import { HUNT, useCourse, WALK } from '../support/course';
import { getJson, newGame } from '../support/play';

useGames(ICE);
const course = useCourse(async () => ':memory:');

function resolve(schema) {
  const { $ref } = schema.allOf?.[0] ?? schema;
  return $ref ? spec.components.schemas[$ref.split('/').pop()] : schema;
}

/** `value` as a class in C# would send it: with null for each field that is unset, unless null has a meaning there. */
function withNulls(value, reference) {
  const { items, properties } = resolve(reference);
  if (items) return value.map((item) => withNulls(item, items));
  if (!properties) return value;
  const fields = Object.entries(properties).flatMap(([name, field]) => {
    if (name in value) return [[name, withNulls(value[name], field)]];
    return field.nullable ? [] : [[name, null]];
  });
  return { ...value, ...Object.fromEntries(fields) };
}

const bodyOf = (operationId: string) =>
  operations.find((each) => each.operationId === operationId).requestBody.content['application/json'];

describe('null for an optional field', () => {
  test('gets the same verdict from every route as leaving it out', async () => {
    const withJson = operations.filter(({ requestBody }) => requestBody?.content['application/json']);
    expect(withJson.length).toBeGreaterThan(20);
    for (const { operationId, method, template, parameters } of withJson) {
      const { schema, example } = bodyOf(operationId);
      const query = parameters.some(({ name }) => name === 'dryRun') ? '?dryRun=true' : '';
      const route = template.replace('{kind}', 'ice').replace(/\{\w+\}/g, 'lab1') + query;
      const verdictOn = async (body) => {
        const { status, body: answer } = await course.staff[method.toLowerCase()](route, body);
        return [operationId, status, answer.detail];
      };
      expect(await verdictOn(withNulls(example, schema))).toEqual(await verdictOn(example));
    }
  });

  test.each([
    ['chaser', { rows: null, board: null, targetMovement: null }],
    ['ice', { rows: null }],
  ])('deals the same game of %s', async (kind, nulls) => {
    const boardOf = async (body) => (await newGame(course.anonymous, { seed: 7, ...body }, kind)).board;
    expect(await boardOf(nulls)).toEqual(await boardOf({}));
  });

  test('sets the same assignment, even for the fields of other types of task', async () => {
    const rink = { id: 'rink', type: 'play', points: 1, game: 'ice', settings: {} };
    const document = { id: 'plain', tasks: [WALK, { ...HUNT, games: 1 }, rink] };
    const filled = withNulls(document, bodyOf('createAssignment').schema);
    filled.tasks[2].settings.rows = null;
    expect(filled).toMatchObject({
      attempts: null,
      tasks: [{ energy: null }, { par: null }, { void: null }],
    });
    const preview = async (body) =>
      (await course.staff.post('/v1/assignments?dryRun=true', body).expect(200)).body;
    expect(await preview(filled)).toEqual(await preview(document));
  });

  test('leaves a setting as it is, unless it is one that null clears', async () => {
    const id = await course.set({ title: 'Kept', attempts: 7, description: 'Cleared' });
    const change = { title: null, attempts: null, description: null, tasks: [{ id: 'walk', points: null }] };
    await course.staff.patch(`/v1/assignments/${id}`, change).expect(200);
    const { title, attempts, description, tasks } = await getJson(course.staff, `/v1/assignments/${id}`);
    expect([title, attempts, description ?? null, tasks[0].points]).toEqual(['Kept', 7, null, WALK.points]);
  });
});

test.each([
  ['/v1/chaser/games', { speed: null }, 'speed'],
  ['/v1/ice/games', { speed: null }, 'speed'],
  ['/v1/boxed-in/games', { board: ['X', null] }, 'board[1]'],
  ['/v1/assignments', { id: 'a', closes_at: null, tasks: [WALK] }, 'closes_at'],
  ['/v1/assignments', { id: 'a', tasks: [{ ...WALK, points: null }] }, 'tasks[0].points'],
])('null is still refused where it is no optional field: %s with %j', async (route, body, field) => {
  expect((await course.staff.post(route, body).expect(422)).body.errors).toMatchObject([{ field }]);
});
