import { applyPatch } from '../../../src/course/assignments/patch';
import { DOCUMENT, SETTINGS, TASK_SETTINGS } from '../../../src/course/assignments/schema';
import { listTasks } from '../../../src/games';
import { sql } from '../../../src/platform/db/database';
import { spec } from '../../support/contract';
import { HUNT, useCourse, WALK } from '../../support/course';
import { scratchSqlite } from '../../support/databases';

const course = useCourse(scratchSqlite);

test('a change keeps every field that it does not name, even one that it does not know', async () => {
  const settings = { closesAt: '2099-01-01T00:00:00.000Z', attempts: 7, practice: false, keep: 'last' };
  const id = await course.set({ ...settings, tasks: [{ ...WALK, efficiency: 0.5, void: true }, HUNT] });
  const stored = await course.services.assignments.load(id);
  const before = { ...stored, later: 1, tasks: stored.tasks.map((task) => ({ ...task, later: 2 })) };
  expect(applyPatch(before, { title: 'New', tasks: [{ id: 'walk', points: 3 }] })).toEqual({
    ...before,
    title: 'New',
    tasks: [{ ...before.tasks[0], points: 3 }, before.tasks[1]],
  });
});

test.each([
  { title: 'Two\u2028lines' },
  { title: 'x'.repeat(201) },
  { attempts: 1_001 },
  { timeLimitSeconds: 0 },
  { closesAt: '2027-03-01 09:00' },
  { opensAt: '2027-03-02T09:00Z', closesAt: '2027-03-01T09:00Z' },
])('a change refuses %j in the words of an upload', async (settings) => {
  const upload = await course.staff
    .post('/v1/assignments', { id: 'refused', tasks: [WALK], ...settings })
    .expect(422);
  const change = await course.staff.patch(`/v1/assignments/${await course.set()}`, settings).expect(422);
  expect(change.body.errors).toEqual(upload.body.errors);
});

test('a stored assignment that is older than a field gets its default', async () => {
  const id = await course.set({ tasks: [HUNT] });
  const { db } = course.services.store;
  const [{ document }] = await db.read(sql`SELECT document FROM assignments WHERE id = ${id}`);
  const older = JSON.stringify(JSON.parse(document), (name, value) =>
    ['keep', 'partial'].includes(name) ? undefined : value,
  );
  await db.commit([sql`UPDATE assignments SET document = ${older} WHERE id = ${id}`]);
  const { body } = await course.staff.get(`/v1/assignments/${id}`).expect(200);
  expect(body).toMatchObject({ keep: 'best', tasks: [{ partial: 0.5 }] });
});

test.each([
  ['AssignmentDocument', Object.keys(DOCUMENT.shape)],
  ['AssignmentChange', [...Object.keys(SETTINGS), 'tasks']],
  [
    'TaskDocument',
    [
      'id',
      'type',
      ...Object.keys(TASK_SETTINGS),
      ...listTasks().flatMap(({ fields }) => Object.keys(fields)),
    ],
  ],
  ['TaskChange', ['id', ...Object.keys(TASK_SETTINGS), ...listTasks().flatMap(({ editable }) => editable)]],
])('the OpenAPI file gives %s the fields that the schemas take', (name, fields) => {
  expect(new Set(Object.keys(spec.components.schemas[name].properties))).toEqual(new Set(fields));
});
