import { refusal, sit, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

onEachDatabase('an override', (newDatabase) => {
  const course = useCourse(newDatabase);

  test('is shown to its student with its reason, stands through a regrade, and is audited', async () => {
    const [student, id] = [await course.enrol(), await course.set()];
    const route = `/v1/assignments/${id}`;
    const own = async () => (await student.get(`${route}/grades/${student.id}`).expect(200)).body;
    const attempt = await sit(student, id, ['ddd']);
    const override = { studentId: student.id, score: 8.01, excused: false, reason: 'Copied one part' };
    const request = { score: 8.005, reason: ' Copied one part ' };
    const { body } = await course.staff.put(`${route}/overrides/${student.id}`, request).expect(200);
    expect(body).toMatchObject(override);
    await course.staff
      .get(`${route}/overrides`)
      .expect(200, { items: [{ ...override, version: body.version }], next: null });

    const { effect } = (await course.staff.patch(route, { tasks: [{ id: 'walk', points: 4 }] })).body;
    expect(effect).toMatchObject({
      grades: [{ before: { score: 8.01, maxScore: 10 }, after: { score: 8.01, maxScore: 4 } }],
      warnings: [expect.stringContaining('above the maximum of 4')],
    });
    expect(await own()).toMatchObject({ score: 8.01, earnedScore: 4, attemptId: attempt.id, override });

    await course.staff.delete(`${route}/overrides/${student.id}`).expect(204);
    await course.staff.delete(`${route}/overrides/${student.id}`).expect(404);
    expect(await own()).toMatchObject({ score: 4, excused: false });
    const items = await course.audited();
    const entry = (action: string) => items.find((each) => each.action === action);
    expect(entry('override.set')).toMatchObject({ before: null, after: { score: 8.01 } });
    expect(entry('override.delete')).toMatchObject({ before: { score: 8.01 }, after: null });
  });

  test('of 0 takes the place of full marks', async () => {
    const [student, id] = [await course.enrol(), await course.set()];
    await sit(student, id, ['ddd']);
    await course.staff
      .put(`/v1/assignments/${id}/overrides/${student.id}`, { score: 0, reason: 'Copied' })
      .expect(200);
    expect(await course.gradeOf(id, student)).toMatchObject({ score: 0, earnedScore: 10, excused: false });
  });

  test("of another section's student is in no list of a tutor's", async () => {
    const [student, id] = [await course.enrol(), await course.set({ closesAt: '2020-01-01T00:00Z' })];
    const route = `/v1/assignments/${id}`;
    await course.staff.put(`${route}/overrides/${student.id}`, { excused: true, reason: 'Ill' }).expect(200);
    await course.staff
      .put(`${route}/extensions/${student.id}`, { closesAt: '2100-01-01T00:00Z' })
      .expect(200);
    const added = await course.staff.post('/v1/staff', { name: 'Tutor', role: 'tutor', sections: ['Z'] });
    const tutor = course.as(added.body.token);
    await tutor.get(`${route}/overrides`).expect(200, { items: [], next: null });
    expect((await tutor.get(route)).body.progress.runningExtensions).toBe(0);
  });

  test.each([
    { reason: 'Why' },
    { excused: false, reason: 'Why' },
    { score: 1, excused: true, reason: 'Why' },
    { score: -1, reason: 'Why' },
    { score: 10.01, reason: 'Why' },
    { score: 1 },
    { score: 1, reason: ' ' },
    { score: 1, reason: 'a\u0000b' },
    { score: 1, reason: 'a'.repeat(501) },
  ])('is refused with %j', async (body) => {
    const [student, id] = [await course.enrol(), await course.set()];
    const request = course.staff.put(`/v1/assignments/${id}/overrides/${student.id}`, body);
    expect(await refusal(request)).toBe('422 invalid-input');
    expect(await course.gradeOf(id, student)).toMatchObject({ score: null, excused: false });
  });
});
