import { refusal, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

onEachDatabase('what staff edit', (newDatabase) => {
  const course = useCourse(newDatabase);
  const STALE = '412 stale-version';

  test('an assignment is changed, replaced or deleted only at the version in If-Match', async () => {
    const id = await course.set();
    const route = `/v1/assignments/${id}`;
    const file = { id, title: 'Mended', tasks: [WALK] };
    const { headers, body } = await course.staff.get(route).expect(200);
    expect(headers.etag).toBe(`"${body.version}"`);
    const changed = await course.staff
      .patch(route, { attempts: 5 })
      .set('If-Match', headers.etag)
      .expect(200);

    for (const send of [
      () => course.staff.patch(route, { attempts: 6 }),
      () => course.staff.patch(`${route}?dryRun=true`, { attempts: 6 }),
      () => course.staff.put(route, file),
      () => course.staff.delete(route),
    ]) {
      expect(await refusal(send().set('If-Match', headers.etag))).toBe(STALE);
    }
    const kept = await course.staff.get(route).set('If-None-Match', changed.headers.etag).expect(200);
    expect(kept.body.attempts).toBe(5);

    const preview = await course.staff.post('/v1/assignments?dryRun=true', file).expect(200);
    expect(preview.headers.etag).toBe(changed.headers.etag);
    const replaced = await course.staff.put(route, file).set('If-Match', preview.headers.etag).expect(200);
    await course.staff.delete(route).set('If-Match', replaced.headers.etag).expect(204);

    await course.staff.post('/v1/assignments', file).expect(201);
    expect(await refusal(course.staff.patch(route, { attempts: 6 }).set('If-Match', headers.etag))).toBe(
      STALE,
    );
  });

  test.each([
    ['extensions', { extraAttempts: 1 }, { extraAttempts: 1, reason: 'Ill' }],
    ['overrides', { score: 1, reason: 'Appeal' }, { excused: true, reason: 'Appeal' }],
  ])("a form of %s that was opened earlier cannot erase a colleague's", async (sort, first, second) => {
    const [student, id] = [await course.enrol(), await course.set()];
    const list = `/v1/assignments/${id}/${sort}`;
    const put = (body, etag: string, query = '') =>
      course.staff.put(`${list}/${student.id}${query}`, body).set('If-Match', etag);
    const withdraw = (etag: string) => course.staff.delete(`${list}/${student.id}`).set('If-Match', etag);

    await put(first, '"0"', '?dryRun=true').expect(200).expect('ETag', '"0"');
    const one = (await put(first, '"0"').expect(200)).headers.etag;
    expect(await refusal(put(second, '"0"'))).toBe(STALE);
    const two = (await put(second, one).expect(200)).headers.etag;
    expect([await refusal(put(first, one)), await refusal(withdraw(one))]).toEqual([STALE, STALE]);
    expect((await course.staff.get(list)).body.items).toMatchObject([
      { ...second, version: Number(JSON.parse(two)) },
    ]);
    await withdraw(two).expect(204);
    expect(await refusal(put(first, two))).toBe(STALE);
  });

  test('a student is told of their own extension and its reason, and of no other', async () => {
    const [student, other] = [await course.enrol(), await course.enrol()];
    const route = `/v1/assignments/${await course.set({ closesAt: '2100-01-01T00:00Z' })}`;
    const give = (body) => course.staff.put(`${route}/extensions/${student.id}`, body);
    const extension = { closesAt: '2100-01-08T00:00:00.000Z', extraAttempts: 1, extraSeconds: 0 };
    await give({ ...extension, reason: " Zoë's <b>note</b> " }).expect(200);
    expect((await give({ reason: 'Two\nlines' }).expect(422)).body.errors).toMatchObject([
      { field: 'reason' },
    ]);
    const told = { extension: { ...extension, reason: "Zoë's <b>note</b>" } };
    expect((await student.get(route)).body).toMatchObject(told);
    expect((await student.get('/v1/assignments')).body.items.at(-1)).toMatchObject(told);
    expect((await other.get(route)).body).not.toHaveProperty('extension');
  });
});
