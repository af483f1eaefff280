import { digest } from '../../../src/platform/ids';
import { CORRIDOR, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { runSql } from '../../support/sample-course';

onEachDatabase('the audit list', (newDatabase) => {
  const course = useCourse(newDatabase);
  const list = async (query = '') => (await course.staff.get(`/v1/audit?${query}`).expect(200)).body;

  test('has each change, with who made it, and no token', async () => {
    const { staff } = course;
    const [student, twin, tutor] = [
      await course.enrolIn('A'),
      await course.enrol(),
      await course.addTutor('A'),
    ];
    const lab = `/v1/assignments/${await course.set({ id: 'lab' })}`;
    await staff.put(lab, { id: 'lab', tasks: [WALK] }).expect(200);
    await staff.patch(lab, { attempts: 5 }).expect(200);
    for (const [sort, body] of Object.entries({
      extensions: { extraAttempts: 1 },
      overrides: { score: 1, reason: 'Appeal' },
    })) {
      await tutor.put(`${lab}/${sort}/${student.id}`, body).expect(200);
      await tutor.delete(`${lab}/${sort}/${student.id}`).expect(204);
    }
    await staff.delete(lab).expect(204);
    await staff.post('/v1/collections?id=halls', CORRIDOR).expect(201);
    await staff.patch('/v1/collections/halls', { published: true }).expect(200);
    await staff.delete('/v1/collections/halls').expect(204);
    await staff.post(`/v1/people/${twin.id}/merge`, { into: student.id }).expect(200);
    const [unused] = (await staff.post('/v1/students/tokens', { unused: true })).body.students;
    const replaced = (await staff.post(`/v1/people/${student.id}/token`)).body;
    await staff.delete(`/v1/people/${student.id}/token`).expect(204);
    await staff.patch(`/v1/people/${student.id}`, { withdrawn: true }).expect(200);

    const { items } = await list();
    expect(items.map(({ action }) => action).join(' ')).toBe(
      [
        'roster.import person.add roster.import person.add person.add',
        'assignment.create assignment.replace assignment.change',
        'extension.set extension.delete override.set override.delete assignment.delete',
        'collection.create collection.change collection.delete',
        'person.merge token.replace token.replace token.revoke person.withdraw',
      ].join(' '),
    );
    expect(items.slice(7, 9)).toMatchObject([
      { actor: 'staff', subject: 'assignments/lab', before: { attempts: 3 }, after: { attempts: 5 } },
      {
        actor: tutor.id,
        actorName: tutor.name,
        personName: student.name,
        before: null,
        after: { extraAttempts: 1 },
      },
    ]);
    for (const { token } of [student, twin, tutor, unused, replaced]) {
      for (const secret of [token, digest(token)]) expect(JSON.stringify(items)).not.toContain(secret);
    }

    const newest = await list('newestFirst=true&limit=2');
    const rest = await list(`newestFirst=true&cursor=${newest.next}`);
    expect([...newest.items, ...rest.items]).toEqual(items.toReversed());
    expect((await list(`personId=${student.id}`)).items).toEqual(
      items.filter(({ personName }) => [student.name, twin.name].includes(personName)),
    );
  });

  test('shows what a replacement did to a task', async () => {
    const task = { id: 'set', type: 'solve', points: 10, levels: 'starter/1' };
    const id = await course.set({ tasks: [task] });
    const tasks = [{ ...task, levels: 'starter/2', maxKeys: 500 }];
    await course.staff.put(`/v1/assignments/${id}`, { id, tasks }).expect(200);
    expect((await list('newestFirst=true&limit=1')).items[0]).toMatchObject({
      before: { tasks: [{ id: 'set', points: 10, void: false, board: '1 level from starter/1' }] },
      after: { tasks: [{ maxKeys: 500, board: '1 level from starter/2' }] },
    });
  });

  test('has nothing of a dry run, a refusal or an import that changes nothing', async () => {
    const [student, id] = [await course.enrol(), await course.set()];
    const before = await list();
    await course.staff.post('/v1/students/import?dryRun=true', 'Name,ID\nStudent New,1').expect(200);
    await course.staff
      .post('/v1/students/import', `Name,Email\n${student.name},${student.email}`)
      .expect(200);
    await course.staff.post('/v1/assignments?dryRun=true', { id: 'new', tasks: [WALK] }).expect(200);
    await course.staff.patch(`/v1/assignments/${id}`, { attempts: 0 }).expect(422);
    expect(await list()).toEqual(before);
  });

  test('stops a change whose entry cannot be stored', async () => {
    const student = await course.enrol();
    await runSql(course.database, 'ALTER TABLE audit RENAME TO away');
    const outcome = course.services.tokens.revoke({ id: 'staff', role: 'staff' }, student.id);
    await expect(outcome).rejects.toBeDefined();
    await runSql(course.database, 'ALTER TABLE away RENAME TO audit');
    await student.get('/v1/me').expect(200);
  });
});
