import { CORRIDOR, HUNT, refusal, sit, unique, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

const ROOM = { id: 'faulty', type: 'solve', points: 10 };
const CHASE = { id: 'faulty', type: 'chase', points: 10 };

onEachDatabase('uploading an assignment', (newDatabase) => {
  const course = useCourse(newDatabase);
  const upload = (document: object) =>
    course.staff.post('/v1/assignments', { id: unique('lab'), ...document });

  test('reads YAML, fills in the defaults and computes par', async () => {
    const yaml = 'id: in-yaml\ntasks:\n  - { id: first, type: solve, points: 10, level: starter/3 }\n';
    const { body, headers } = await course.staff.post('/v1/assignments', yaml).expect(201);
    expect(headers.location).toBe('/v1/assignments/in-yaml');
    expect(body).toMatchObject({
      attempts: 3,
      practice: true,
      keep: 'best',
      timeLimitSeconds: 600,
      tasks: [{ par: 7 }],
    });
    expect(await refusal(course.staff.post('/v1/assignments', yaml))).toBe('409 already-exists');
  });

  test.each([
    ['an unsolvable room', { ...ROOM, xsb: '#####\n#$@.#\n#####' }, '.xsb', 'unsolvable'],
    ['a room that is already won', { ...ROOM, xsb: '####\n#@*#\n####' }, '.xsb', 'already won'],
    ['a level that is not there', { ...ROOM, level: 'starter/999' }, '.level', 'no level 999'],
    ['a collection that is not there', { ...ROOM, level: 'nope/1' }, '.level', 'no collection'],
    ['a misspelt field', { ...ROOM, xsb: CORRIDOR, eficiency: 1 }, '.eficiency', 'did you mean efficiency'],
    [
      'a room too small to generate',
      { ...ROOM, generate: { rows: 3, cols: 3, boxes: 2, minMoves: 5, maxMoves: 9 } },
      '.generate.',
      '',
    ],
    ['a seed', { ...CHASE, seed: 1 }, '.seed', 'in secret'],
    ['a target that cannot be reached', { ...CHASE, board: ['P#T'] }, '', 'no deal turns up'],
  ])('refuses %s, naming the task and the field', async (_, task, field, cause) => {
    const id = unique('lab');
    const { body } = await upload({ id, tasks: [WALK, task] }).expect(422);
    expect(body.errors[0].field).toContain(`tasks[1]${field}`);
    expect(body.errors[0].message).toMatch(new RegExp(`${cause}.*in task "faulty"`));
    await course.staff.get(`/v1/assignments/${id}`).expect(404);
  });

  test('refuses efficiency where no par can be found, unless one is given', async () => {
    // A real room that defeats the solver would cost its whole time limit, and a faster machine might solve it.
    const gaveUp = { status: 'gave-up', lurd: null, keys: null, moves: null, pushes: null, optimal: false };
    const search = jest.spyOn(course.services.workers.deals, 'run').mockResolvedValue(gaveUp);
    const task = { ...WALK, efficiency: 0.5 };
    const refused = await upload({ tasks: [task] });
    const accepted = await upload({ tasks: [{ ...task, par: 4 }] });
    search.mockRestore();

    expect(refused.body.errors).toEqual([
      { field: 'tasks[0].efficiency', message: expect.stringContaining('needs a par') },
    ]);
    expect(accepted.body.tasks[0].par).toBe(4);
    expect(accepted.body.warnings[0]).toContain('found no solution');
  });

  test.each([
    ['a solve task with no closing time', { tasks: [WALK] }, ['no closesAt']],
    [
      'a par that nobody can meet',
      { closesAt: '2999-01-01T00:00Z', tasks: [{ ...WALK, efficiency: 1, par: 2 }] },
      ['has 3 moves'],
    ],
    ['a closing time that has passed', { closesAt: '2001-01-01T00:00Z', tasks: [WALK] }, ['has passed']],
    ['nothing in a sound assignment', { closesAt: '2999-01-01T00:00Z', tasks: [WALK] }, []],
  ])('warns of %s', async (_, document, warnings) => {
    const { body } = await upload(document).expect(201);
    expect(body.warnings).toEqual(warnings.map((text) => expect.stringContaining(text)));
  });

  test('reports what chase-the-nearest would score', async () => {
    const { body } = await upload({ tasks: [HUNT, WALK] }).expect(201);
    expect(body.tasks[0].baseline).toMatchObject({ score: 20, winRate: 1 });
    expect(body.tasks[1].baseline).toBeUndefined();
  });

  test('copies boards and pars, so the assignment outlives their collection', async () => {
    await course.staff.post('/v1/collections?id=hidden', CORRIDOR).expect(201);
    const id = await course.set({ tasks: [{ ...ROOM, level: 'hidden/1', efficiency: 0.5 }] });
    await course.staff.delete('/v1/collections/hidden').expect(204);
    expect(await sit(await course.enrol(), id, ['daddd'])).toMatchObject({ games: [{ par: 3 }], score: 8 });
  });

  test('shows boards to students only in their attempts', async () => {
    const path = `/v1/assignments/${await course.set({ tasks: [WALK, HUNT] })}`;
    expect((await course.staff.get(path)).body.tasks).toMatchObject([{ xsb: CORRIDOR }, { board: ['TPT'] }]);
    expect((await (await course.enrol()).get(path).expect(200)).text).not.toMatch(/xsb|layout|"board"/);
  });
});
