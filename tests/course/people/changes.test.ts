import {
  CORRIDOR,
  finish,
  play,
  refusal,
  sit,
  start,
  unique,
  useClock,
  useCourse,
} from '../../support/course';
import { onEachDatabase } from '../../support/databases';

const clock = useClock();

onEachDatabase('changes to people', (newDatabase) => {
  const course = useCourse(newDatabase);
  const patch = ({ id }, change: object) => course.staff.patch(`/v1/people/${id}`, change);
  const merge = (from, into) => course.staff.post(`/v1/people/${from.id}/merge`, { into: into.id });
  const items = async (route: string) => (await course.staff.get(route).expect(200)).body.items;
  const importRows = async (...rows: string[]) =>
    (await course.staff.post('/v1/students/import', ['Name,Email,ID', ...rows].join('\n')).expect(200)).body;

  describe('an edit', () => {
    test('changes only what it names', async () => {
      const student = await course.enrolIn('Lab A');
      await patch(student, { name: ' Student Edited ', studentNumber: '0042' }).expect(200);
      await patch(student, { email: null, sections: ['Lab B', 'lab b', 'Lab C'] }).expect(200);
      expect((await student.get('/v1/me')).body).toMatchObject({
        name: 'Student Edited',
        email: null,
        studentNumber: '0042',
        login: student.email,
        sections: ['Lab B', 'Lab C'],
      });
    });

    test('takes null for leaving out what cannot be removed', async () => {
      const student = await course.enrolIn('Lab A');
      const { body } = await student.get('/v1/me');
      await patch(student, { name: null, sections: null, withdrawn: null }).expect(200, body);
    });

    test.each([
      { name: '' },
      { email: 'nowhere' },
      { email: null },
      { studentNumber: 'a\0' },
      { name: 'Two\u2028lines' },
      { sections: [''] },
      { role: 'staff' },
    ])('refuses %j', async (change) => void (await patch(await course.enrol(), change).expect(422)));

    test("refuses another student's email", async () => {
      const [one, two] = [await course.enrol(), await course.enrol()];
      expect(await refusal(patch(one, { email: two.email.toUpperCase() }))).toBe('409 already-exists');
    });
  });

  test('whatever changes a person takes If-Match, and refuses a version that a colleague has passed', async () => {
    const [student, other] = [await course.enrol(), await course.enrol()];
    const route = `/v1/people/${student.id}`;
    const read = async () => (await items('/v1/students?limit=1000')).find(({ id }) => id === student.id);
    const steps = [
      () => course.staff.patch(route, { sections: ['Lab A'] }),
      () => course.staff.patch(route, { withdrawn: true }),
      () => course.staff.post(`${route}/token`),
      () => course.staff.delete(`${route}/token`),
      () => merge(student, other),
    ];
    let stale = (await read()).version;
    await importRows(`${student.name} Renamed,${student.email},`);
    const { version } = await read();
    await student.get('/v1/me').expect(200);
    expect(await read()).toMatchObject({ version, tokenUsed: true });

    for (const send of steps) {
      const before = await read();
      expect(await refusal(send().set('If-Match', `"${stale}"`))).toBe('412 stale-version');
      expect(await read()).toEqual(before);
      expect((await send().set('If-Match', `"${before.version}"`)).ok).toBe(true);
      stale = before.version;
    }
  });

  test('a dry run of a new token says whether one stops working, and changes nothing', async () => {
    const student = await course.enrol();
    const replace = async (query = '') =>
      (await course.staff.post(`/v1/people/${student.id}/token${query}`).expect(200)).body;
    expect(await replace('?dryRun=true')).toMatchObject({ token: '', tokensStopped: 1 });
    await student.get('/v1/me').expect(200);
    expect(await replace()).toMatchObject({ tokensStopped: 1 });
    await course.staff.delete(`/v1/people/${student.id}/token`).expect(204);
    expect([await replace('?dryRun=true'), await replace()]).toMatchObject([
      { tokensStopped: 0 },
      { tokensStopped: 0 },
    ]);
  });

  test('a withdrawn student is shut out and in no export, through an import, until reinstated', async () => {
    const [id, student] = [await course.set(), await course.enrol()];
    const attempt = await sit(student, id, ['ddd']);
    await patch(student, { withdrawn: true }).expect(200);

    const again = await importRows(`${student.name},${student.email},`);
    expect(again).toMatchObject({
      students: [{ id: student.id, withdrawn: true }],
      warnings: [expect.stringContaining('withdrawn')],
    });
    expect((await student.get('/v1/me').expect(401)).body.detail).toContain('withdrawn');
    for (const view of [
      'leaderboard',
      ...['json', 'csv', 'canvas', 'moodle'].map((each) => `grades?format=${each}`),
    ]) {
      expect((await course.staff.get(`/v1/assignments/${id}/${view}`).expect(200)).text).not.toContain(
        student.name,
      );
    }
    await course.staff.get(`/v1/attempts/${attempt.id}`).expect(200);

    await patch(student, { withdrawn: false }).expect(200);
    await student.get('/v1/me').expect(200);
    expect(await course.gradeOf(id, student)).toMatchObject({ score: 10 });
  });

  test("a withdrawn student's extension does not keep the solver closed", async () => {
    const [leaver, other] = [await course.enrol(), await course.enrol()];
    const id = await course.set({ closesAt: clock.in(-1) });
    await course.staff
      .put(`/v1/assignments/${id}/extensions/${leaver.id}`, { closesAt: clock.in(60) })
      .expect(200);
    const solve = () => other.post('/v1/boxed-in/solve', { xsb: CORRIDOR });
    expect(await refusal(solve())).toBe('403 solver-closed');
    await patch(leaver, { withdrawn: true }).expect(200);
    await solve().expect(200);
  });

  describe('a merge', () => {
    test('numbers the attempts of both by their start, and leaves an open one to be resumed', async () => {
      const [id, from, into] = [
        await course.set({ attempts: 5 }),
        await course.enrol(),
        await course.enrol(),
      ];
      const first = await sit(from, id, ['ddd']);
      clock.advance(1);
      const second = await sit(into, id, []);
      clock.advance(1);
      const open = await start(from, id);
      await play(from, open, ['d']);
      clock.advance(1);
      const third = await sit(into, id, []);
      const practice = await sit(from, id, [], { practice: true });
      const game = (await from.post('/v1/boxed-in/games', { xsb: CORRIDOR })).body;

      const { body } = await merge(from, into).expect(200);
      expect(body).toMatchObject({ id: into.id, warnings: [expect.stringContaining('stopped working')] });
      const numbers = (await into.get('/v1/attempts')).body.items.map((each) => [each.id, each.number]);
      expect(Object.fromEntries(numbers)).toEqual({
        [first.id]: 1,
        [second.id]: 2,
        [third.id]: 3,
        [open.id]: 4,
        [practice.id]: 1,
      });
      expect(await course.gradeOf(id, into)).toMatchObject({ score: 10, attempts: 4 });
      expect(await course.gradeOf(id, from)).toBeUndefined();
      await from.get('/v1/me').expect(401);
      await course.staff.post(`/v1/people/${from.id}/token`).expect(404);

      expect((await into.post(`/v1/assignments/${id}/attempts`).expect(200)).body.id).toBe(open.id);
      await play(into, open, ['dd']);
      expect(await finish(into, open)).toMatchObject({ score: 10 });
      expect((await start(into, id)).number).toBe(5);
      expect((await course.services.store.games.countPractice(into.id)).owned).toBe(1);
      await into.delete(`/v1/games/${game.id}`).expect(204);
    });

    test('keeps the extensions and overrides of both, and revives no attempt', async () => {
      const [from, into] = [await course.enrol(), await course.enrol()];
      const [both, one] = [await course.set({ closesAt: clock.in(60) }), await course.set()];
      const give = (id, sort, student, body) =>
        course.staff.put(`/v1/assignments/${id}/${sort}/${student.id}`, body).expect(200);
      const closesAt = clock.in(500);
      await give(both, 'extensions', from, { closesAt, extraAttempts: 1 });
      await give(both, 'extensions', into, { extraAttempts: 2 });
      await give(one, 'extensions', from, { extraSeconds: 9 });
      await give(both, 'overrides', from, { score: 1, reason: 'Dropped' });
      await give(both, 'overrides', into, { score: 2, reason: 'Kept' });
      await give(one, 'overrides', from, { score: 3, reason: 'Moved' });
      const overdue = await start(into, both);
      clock.advance(61);

      expect((await merge(from, into).expect(200)).body.warnings).toEqual([
        expect.stringContaining(`"${both}"`),
      ]);
      expect(await items(`/v1/assignments/${both}/extensions`)).toMatchObject([
        { studentId: into.id, closesAt, extraAttempts: 2 },
      ]);
      expect(await items(`/v1/assignments/${one}/extensions`)).toMatchObject([
        { studentId: into.id, extraSeconds: 9 },
      ]);
      expect([(await course.gradeOf(both, into)).score, (await course.gradeOf(one, into)).score]).toEqual([
        2, 3,
      ]);
      await into.post(`/v1/games/${overdue.games[0].gameId}/moves`, { moves: 'd' }).expect(409);
    });

    test("judges the lateness of both students' attempts by the extension that is kept", async () => {
      const [from, into] = [await course.enrol(), await course.enrol()];
      const late = { until: clock.in(60), penaltyPerDay: 0.25 };
      const id = await course.set({ closesAt: clock.in(-25 * 3600), late });
      await course.staff
        .put(`/v1/assignments/${id}/extensions/${into.id}`, { closesAt: clock.in(-1) })
        .expect(200);
      const attempt = await sit(from, id, ['ddd']);
      await merge(from, into).expect(200);
      const moved = (await into.get(`/v1/attempts/${attempt.id}`)).body;
      expect([attempt.score, moved.score, (await course.gradeOf(id, into)).score]).toEqual([5, 7.5, 7.5]);
    });

    test.each([
      ['overrides', { score: 1, reason: 'Appeal' }],
      ['extensions', { extraAttempts: 1 }],
    ])('that gets just ahead of one of the %s has it refused, not lost', async (sort, body) => {
      const [id, from, into] = [await course.set(), await course.enrol(), await course.enrol()];
      const { people } = course.services;
      const found = await people.student(from.id);
      await merge(from, into).expect(200);
      jest.spyOn(people, 'student').mockResolvedValueOnce(found);
      await course.staff.put(`/v1/assignments/${id}/${sort}/${from.id}`, body).expect(404);
      expect(await items(`/v1/assignments/${id}/${sort}`)).toEqual([]);
    });

    test('is previewed with each grade that moves, the attempts that end and what is lost', async () => {
      const [from, into] = [await course.enrol(), await course.enrol()];
      const late = { until: clock.in(3600), penaltyPerDay: 0.5 };
      const [last, hidden, ended] = [
        await course.set({ keep: 'last' }),
        await course.set(),
        await course.set({ closesAt: clock.in(-1), late }),
      ];
      const give = (id, sort, student, body) =>
        course.staff.put(`/v1/assignments/${id}/${sort}/${student.id}`, body).expect(200);
      await sit(into, last, ['ddd']);
      await sit(from, last, []);
      await sit(from, hidden, ['ddd']);
      await give(hidden, 'overrides', from, { score: 9, reason: 'Appeal' });
      await give(hidden, 'overrides', into, { score: 2, reason: 'Kept' });
      // Under the other's extension this attempt was in time, and so its time is up.
      const open = await start(from, ended);
      await play(from, open, ['ddd']);
      await give(ended, 'extensions', from, { extraAttempts: 1, reason: 'Ill' });
      await give(ended, 'extensions', into, { closesAt: clock.in(5) });
      clock.advance(10);

      const audited = await course.audited();
      const { effect, warnings } = (await merge(from, into).query({ dryRun: true }).expect(200)).body;
      expect(await course.audited()).toEqual(audited);
      expect((await from.get(`/v1/attempts/${open.id}`).expect(200)).body.status).toBe('open');
      expect(warnings[0]).toContain('will stop working');
      expect(effect).toMatchObject({ gradesMoved: 3, attemptsEnded: 1 });
      expect(
        effect.grades.map((each) => [each.assignmentId, each.studentId, each.before.score, each.after.score]),
      ).toEqual([
        [last, into.id, 10, 0],
        [hidden, from.id, 9, 2],
        [ended, into.id, null, 10],
      ]);
      expect(effect.warnings).toEqual([
        expect.stringContaining(`two extensions for "${ended}"`),
        expect.stringContaining(`${from.name} was set to 9`),
        expect.stringContaining(`${into.name} earned 10, and is set to 2`),
      ]);

      expect((await merge(from, into).expect(200)).body.effect).toEqual(effect);
      const scores = [last, hidden, ended].map(async (id) => (await course.gradeOf(id, into)).score);
      expect(await Promise.all(scores)).toEqual([0, 2, 10]);
      expect((await course.audited()).slice(audited.length)).toMatchObject([
        { action: 'override.delete', before: { score: 9 } },
        { action: 'extension.delete', before: { extraAttempts: 1 } },
        { action: 'extension.set', before: { extraAttempts: 0 }, after: { extraAttempts: 1, reason: 'Ill' } },
        { action: 'person.merge' },
      ]);
    });

    test('takes along the keys of starts and new games, through a second merge too', async () => {
      const [id, from, via, into] = [
        await course.set({ attempts: 3 }),
        await course.enrol(),
        await course.enrol(),
        await course.enrol(),
      ];
      const sendBoth = async (student) => {
        const send = (route, body?) => student.post(route, body).set('Idempotency-Key', 'k').expect(201);
        return [(await send(`/v1/assignments/${id}/attempts`)).body, (await send('/v1/chaser/games')).body];
      };
      const first = await sendBoth(from);
      await finish(from, first[0]);
      await merge(from, via).expect(200);
      await merge(via, into).expect(200);
      expect(await sendBoth(into)).toMatchObject(first.map((each) => ({ id: each.id })));
    });

    test('says which of two Canvas accounts will get the marks', async () => {
      const roster =
        'Student,ID,SIS User ID,SIS Login ID,Section\nOld Account,4711,,old,A\nNew Account,4712,,new,A';
      const [from, into] = (await course.staff.post('/v1/students/import', roster).expect(200)).body.students;
      expect((await merge(from, into).expect(200)).body.warnings).toEqual([
        expect.stringContaining('ID 4712, and none to 4711'),
      ]);
    });

    test('is found by a roster under any of its identities, in any order', async () => {
      const rows = ['Ann', 'Bea', 'Cat'].map((name) => `${name},${unique(name)}@example.edu,${unique('77')}`);
      const [a, b, c] = (await importRows(...rows)).students;
      await merge(a, b).expect(200);
      await merge(b, c).expect(200);
      for (const row of [...rows, ...rows]) {
        const [name, email, studentNumber] = row.split(',');
        expect((await importRows(row)).students).toMatchObject([
          { id: c.id, isNew: false, name, email, studentNumber },
        ]);
      }
      const all = await importRows(...rows);
      expect([all.students.length, all.skipped.length]).toEqual([1, 2]);
    });

    test('needs two students, and two at once cannot swallow each other', async () => {
      const [one, two, tutor] = [await course.enrol(), await course.enrol(), await course.addTutor()];
      await merge(one, one).expect(422);
      await merge(one, tutor).expect(404);
      await merge(tutor, one).expect(404);
      const statuses = (await Promise.all([merge(one, two), merge(two, one)])).map(({ status }) => status);
      expect(statuses.sort()).toEqual([200, 404]);
    });
  });

  describe('unused tokens', () => {
    test('are noticed by a second import, and replaced for nobody else', async () => {
      const rows = ['Lost', 'Used', 'Revoked', 'Withdrawn'].map(
        (name) => `${name},${unique(name)}@example.edu,`,
      );
      const [lost, used, revoked, withdrawn] = (await importRows(...rows)).students;
      await course.as(used.token).get('/v1/me').expect(200);
      await course.staff.delete(`/v1/people/${revoked.id}/token`).expect(204);
      await patch(withdrawn, { withdrawn: true }).expect(200);
      const tutor = await course.addTutor();
      expect((await importRows(...rows)).unusedTokens).toBe(1);

      await course.staff.post('/v1/students/tokens', { unused: false }).expect(422);
      const { students } = (await course.staff.post('/v1/students/tokens', { unused: true }).expect(200))
        .body;
      const issued = students.filter(({ id }) =>
        [lost, used, revoked, withdrawn, tutor].some((each) => each.id === id),
      );
      expect(issued).toMatchObject([{ id: lost.id, name: 'Lost' }]);
      await course.as(lost.token).get('/v1/me').expect(401);
      for (const { token } of [issued[0], used, tutor]) await course.as(token).get('/v1/me').expect(200);
    });

    test('cost one write, at their first use', async () => {
      const student = await course.enrol();
      const commit = jest.spyOn(course.services.db, 'commit');
      for (let count = 0; count < 3; count++) await student.get('/v1/me').expect(200);
      expect(commit.mock.calls.filter(([[{ parts }]]) => parts[0].includes('people'))).toHaveLength(1);
      commit.mockRestore();
    });
  });
});
