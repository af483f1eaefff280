import { solveTask } from '../../../src/games/boxed-in/task';
import { finish, gamePath, play, refusal, sit, start, unique, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { runSql } from '../../support/sample-course';
import { serverForTest } from '../../support/server-for-test';

/** Its par is `moves`, all of them `d`. */
const hall = (moves: number) =>
  `${'#'.repeat(moves + 4)}\n#@${' '.repeat(moves - 1)}$.#\n${'#'.repeat(moves + 4)}`;
const halls = (count: number) => Array.from({ length: count }, (_, index) => hall(index + 11)).join('\n\n');
/** One box starts on a target. `d` covers one of the other three, and `s` pushes that first box off. */
const FOUR = '##########\n# @$. $ .#\n# *   $ .#\n#        #\n#        #\n##########';
const SET = { id: 'set', type: 'solve', points: 30, levels: 'hidden/1-3' };

onEachDatabase('a solve task', (newDatabase) => {
  const course = useCourse(newDatabase);
  const upload = (task: object, settings = {}) =>
    course.staff.post('/v1/assignments', {
      id: unique('lab'),
      closesAt: '2100-01-01T00:00:00Z',
      tasks: [{ ...SET, ...task }],
      ...settings,
    });
  const setTask = async (task: object) => (await upload(task).expect(201)).body.id;
  const change = (id: string, task: object) => course.staff.patch(`/v1/assignments/${id}`, { tasks: [task] });
  const parsOf = (attempt) => attempt.games.map(({ par }) => par);
  beforeAll(async () => {
    await course.staff.post('/v1/collections?id=hidden', halls(6)).expect(201);
    await course.staff.post('/v1/collections?id=many', halls(201)).expect(201);
    const faulty = [hall(2), '#####\n#$@.#\n#####', '####\n#@*#\n####'].join('\n\n');
    await course.staff.post('/v1/collections?id=faulty', faulty).expect(201);
  });

  describe('with levels', () => {
    test('deals each one, with an equal share of the points, even once the collection is gone', async () => {
      await course.staff.post('/v1/collections?id=gone', halls(3)).expect(201);
      const id = await setTask({ levels: 'gone', efficiency: 0.5 });
      await course.staff.delete('/v1/collections/gone').expect(204);
      await change(id, { id: 'set', points: 100 }).expect(200);
      const attempt = await sit(await course.enrol(), id, ['d'.repeat(11), `da${'d'.repeat(12)}`, 'd']);
      expect(attempt.games).toMatchObject([11, 12, 13].map((par) => ({ par, level: par - 10 })));
      expect(attempt.tasks[0].feedback.split('\n').slice(0, 6)).toEqual([
        'Solved 2 of 3 levels (66.67%).',
        'Marks: 100 × 1.9286 ÷ 3 = 64.29 of 100.',
        '',
        'Level 1: Solved in 11 moves; par is 11.',
        'Level 2: Solved in 14 moves; par is 12, which is 2 fewer. It counts as 1 − 0.5 + 0.5 × 12 ÷ 14.',
        'Level 3: Not solved: after 1 move, 1 target had no box. Par is 13.',
      ]);
    });

    test('picks distinct levels, evenly, by the seed alone', async () => {
      const assignment = await course.services.assignments.load(await setTask({ levels: 'hidden', pick: 2 }));
      const [task] = await course.services.store.dealSets.tasksWithDeals(assignment);
      const picked = (seed: number) => solveTask.deal(task, () => ({ seed })).map(({ level }) => level);
      const counts = new Map<string, number>();
      for (let seed = 0; seed < 3000; seed++) {
        const pair = picked(seed).join();
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
        expect(picked(seed).join()).toBe(pair);
      }
      expect(counts.size).toBe(15);
      expect(Math.min(...counts.values())).toBeGreaterThan(150);
    });

    test('shows a student nothing of them without a counted attempt', async () => {
      const id = await setTask({ levels: 'hidden/1-4', pick: 3, practiceLevels: 'hidden/5-6' });
      const student = await course.enrol();
      expect(parsOf(await sit(student, id, [], { practice: true }))).toEqual([15, 16]);
      const { body } = await student.get(`/v1/assignments/${id}`).expect(200);
      expect(body.tasks).toEqual([
        {
          ...{
            id: 'set',
            type: 'solve',
            points: 30,
            void: false,
            efficiency: 0,
            partial: 0,
            pick: 3,
            games: 3,
          },
          summary:
            'Solve 3 Boxed In rooms, drawn from 4 for each attempt. Each has an equal share of the marks. Only a solved ' +
            'room earns marks. The number of moves does not matter. Practice attempts get other rooms.',
        },
      ]);
      await student.get('/v1/collections/hidden/levels').expect(404);
      await student.post('/v1/boxed-in/games', { level: 'hidden/1' }).expect(404);
      const pars = parsOf(await start(student, id));
      expect([pars.length, Math.max(...pars) <= 14]).toEqual([3, true]);
      const forStaff = await course.staff.get(`/v1/assignments/${id}`);
      expect(forStaff.body.tasks[0]).toMatchObject({ levels: 'hidden/1-4', practiceLevels: 'hidden/5-6' });
    });

    test('keeps the rooms out of the stored assignment, where another server finds them', async () => {
      const id = await setTask({ levels: 'many', pick: 2 });
      const [{ document }] = await runSql(
        course.database,
        `SELECT document FROM assignments WHERE id = '${id}'`,
      );
      expect(document.length).toBeLessThan(600);
      const other = await serverForTest(course.database);
      expect((await start(other.as((await course.enrol()).token), id)).games).toHaveLength(2);
    });

    test.each([
      [{}, {}, [/practice attempt at the task "set" shows the rooms of "hidden\/1-3"/]],
      [{ levels: undefined, level: 'hidden/1' }, {}, [/shows a room of a hidden collection/]],
      [{ levels: 'starter/1-2', practiceLevels: 'hidden' }, {}, [/published collection/]],
      [{}, { practice: false }, []],
      [{ practiceLevels: 'starter/1' }, {}, []],
      [{ levels: 'starter/1-2' }, {}, []],
    ])('%j with %j warns of what students can see: %p', async (task, settings, warnings) => {
      const { body } = await upload(task, settings).expect(201);
      expect(body.warnings).toEqual(warnings.map((pattern) => expect.stringMatching(pattern)));
    });

    test.each([
      [{}, { practice: false }, { practice: true }, [/shows the rooms of "hidden\/1-3"/]],
      [{ void: true }, {}, { tasks: [{ id: 'set', void: false }] }, [/shows the rooms of "hidden\/1-3"/]],
      [{}, {}, { closesAt: null }, [/hints for the task "set" are no longer closed/]],
      [{}, {}, { tasks: [{ id: 'set', void: true }] }, []],
      [{}, {}, { attempts: 2 }, []],
    ])(
      '%j with %j, changed by %j, warns of what that gives away',
      async (task, settings, patch, warnings) => {
        const route = `/v1/assignments/${(await upload(task, settings).expect(201)).body.id}`;
        for (const query of ['?dryRun=true', '']) {
          const { effect } = (await course.staff.patch(route + query, patch).expect(200)).body;
          expect(effect.warnings).toEqual(warnings.map((pattern) => expect.stringMatching(pattern)));
        }
      },
    );

    test("refuses levels that another task's practice would show", async () => {
      const withPractice = (practiceLevels: string) => ({
        tasks: [
          { ...SET, practiceLevels: 'hidden/6' },
          { ...SET, id: 'more', levels: 'hidden/4-5', practiceLevels },
        ],
      });
      await upload({}, withPractice('hidden/6')).expect(201);
      expect((await upload({}, withPractice('hidden/3')).expect(422)).body.errors).toEqual([
        { field: 'tasks[0].levels', message: expect.stringMatching(/level 3 .* the task "more"/) },
      ]);
    });

    test.each([
      [{ levels: 'absent' }, 'levels', 'no collection "absent"'],
      [{ levels: 'hidden/5-7' }, 'levels', 'no level 7'],
      [{ levels: 'hidden/3-2' }, 'levels', 'upwards'],
      [{ levels: 'hidden/0-2' }, 'levels', 'upwards'],
      [{ levels: 'hidden/1,2' }, 'levels', 'like starter or starter/1-5'],
      [{ levels: 'faulty/1-2' }, 'levels', 'level 2 is unsolvable'],
      [{ levels: 'faulty' }, 'levels', 'level 3 is already won'],
      [{ levels: 'many' }, 'levels', 'comes to 201 games'],
      [{ level: 'hidden/1' }, 'levels', 'does not go with level'],
      [{ pick: 4 }, 'pick', 'at most 3'],
      [{ par: 4 }, 'par', 'its own par'],
      [{ maxKeys: 12 }, 'maxKeys', 'level 3 of levels has 13 moves'],
      [{ practiceLevels: 'many/3-4' }, 'practiceLevels', 'same room as level 3'],
      [{ levels: undefined, level: 'hidden/1', pick: 1 }, 'pick', 'only with levels'],
    ])('%j is refused', async (task, field, message) => {
      const { body } = await upload(task).expect(422);
      expect(body.errors).toEqual([
        { field: `tasks[0].${field}`, message: expect.stringContaining(message) },
      ]);
    });
  });

  describe('with maxKeys', () => {
    test('takes exactly that many, through undos, restarts and other servers', async () => {
      const student = await course.enrol();
      const attempt = await start(student, await course.set({ tasks: [{ ...WALK, maxKeys: 7 }] }));
      const game = gamePath(attempt);
      const send = (moves: string, api = student) => api.post(`${game}/moves`, { moves });
      expect((await student.get(game)).body.keysLeft).toBe(7);
      expect((await send('wdz').expect(200)).body.keysLeft).toBe(4);
      await student.post(`${game}/restart`).expect(200);
      const elsewhere = (await serverForTest(course.database)).as(student.token);
      await send('w', elsewhere).expect(200);
      expect(await refusal(send('wddd'))).toBe('409 out-of-keys');
      const last = () => send('ddd').set('Idempotency-Key', 'last').expect(200);
      expect((await last()).body).toMatchObject({ status: 'won', keysLeft: 0 });
      expect((await last()).body).toMatchObject({ status: 'won', keysLeft: 0 });
      expect((await finish(student, attempt)).score).toBe(10);
    });

    test('gives nothing to a client that tries junk keys and restarts', async () => {
      const student = await course.enrol();
      const generate = { rows: 7, cols: 7, boxes: 2, minMoves: 8, maxMoves: 20 };
      const tasks = [WALK, { id: 'own', type: 'solve', points: 1, generate }];
      const attempt = await start(
        student,
        await course.set({ tasks: tasks.map((task) => ({ ...task, maxKeys: 100 })) }),
      );
      for (const game of [gamePath(attempt, 0), gamePath(attempt, 1)]) {
        const statuses = [];
        for (let round = 0; round < 20; round++) {
          statuses.push((await student.post(`${game}/moves`, { moves: 'wz'.repeat(50) })).status);
          await student.post(`${game}/restart`).expect(200);
        }
        expect(statuses).toEqual([200, ...Array(19).fill(409)]);
        expect(await refusal(student.post(`${game}/moves`, { moves: 'ddd' }))).toBe('409 out-of-keys');
        expect((await student.get(game)).body).toMatchObject({ keysLeft: 0, legalMoves: [] });
      }
      expect((await finish(student, attempt)).score).toBe(0);
    });
  });

  describe('with partial', () => {
    const task = { id: 'four', type: 'solve', points: 100, xsb: FOUR };

    test.each([
      ['', 0, '100 × 0.5 × 0 ÷ 3'],
      ['d', 16.67, '100 × 0.5 × 1 ÷ 3'],
      ['s', 0, '100 × 0.5 × 0 ÷ 3'],
      ['das', 0, '100 × 0.5 × 0 ÷ 3'],
    ])('the keys "%s" earn %d, whenever it is set', async (keys, score, working) => {
      const id = await course.set({ tasks: [task] });
      const student = await course.enrol();
      const attempt = await start(student, id);
      await play(student, attempt, [keys]);
      expect((await finish(student, attempt)).score).toBe(0);
      await change(id, { id: 'four', partial: 0.5 }).expect(200);
      const { body } = await student.get(`/v1/attempts/${attempt.id}`);
      expect(body.tasks[0].feedback).toContain(
        `Marks: ${working} for the share of targets covered = ${score} of 100.`,
      );
      expect((await course.gradeOf(id, student)).score).toBe(score);
    });

    test('leaves the marks of an attempt that was scored before it existed', () => {
      const marking = { ...task, void: false, efficiency: 0.5, partial: 0.5 };
      expect(solveTask.score(marking, { games: 1, wins: 1, economy: 0.6 })).toBe(80);
      expect(solveTask.score(marking, { games: 1, wins: 0, economy: 1 })).toBe(0);
      const ending = { status: 'playing', turn: 2, targetsLeft: 1, par: 9 };
      expect(solveTask.feedback(marking, [ending], 0)).toContain(
        'before gridref recorded covered targets, so 0',
      );
    });
  });
});
