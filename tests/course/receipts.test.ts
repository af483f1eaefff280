import { sql } from '../../src/platform/db/database';
import { refusal, unique, useCourse, WALK } from '../support/course';
import { onEachDatabase } from '../support/databases';
import { useServer } from '../support/server';

onEachDatabase('a repeated change to the course', (newDatabase) => {
  const course = useCourse(newDatabase);
  const other = useServer(async () => course.database);
  const REQUESTS = {
    'staff.add': async () => ['/v1/staff', { name: 'Sample Tutor', role: 'tutor' }],
    'roster.import': async () => ['/v1/students/import', `Name,Email\nSample,${unique('s')}@example.edu`],
    'token.replace': async () => [`/v1/people/${(await course.enrol()).id}/token`, {}],
    'tokens.replace': async () => ['/v1/students/tokens', { unused: true }],
    'person.merge': async () => [
      `/v1/people/${(await course.enrol()).id}/merge`,
      { into: (await course.enrol()).id },
    ],
    'collection.create': async () => ['/v1/collections', '#####\n#@$.#\n#####\n'],
    'assignment.create': async () => ['/v1/assignments', { id: unique('lab'), tasks: [WALK] }],
  };

  test.each(Object.entries(REQUESTS))('%s happens once, and keeps no token in clear', async (name, make) => {
    const [path, body] = await make();
    const send = async ({ staff }) => {
      const answer = await staff.post(path, body).set('Idempotency-Key', name);
      return { status: answer.status, location: answer.headers.location, body: answer.body };
    };
    const before = (await course.audited()).length;
    const [first, ...repeats] = await Promise.all([course, other, course].map(send));
    repeats.push(await send(other));
    expect(first.status).toBeLessThan(300);
    for (const repeat of repeats) expect(repeat).toEqual(first);
    const entries = { 'roster.import': 2, 'tokens.replace': first.body.students?.length }[name] ?? 1;
    expect((await course.audited()).length - before).toBe(entries);

    const receipts = JSON.stringify(await course.services.db.read(sql`SELECT * FROM receipts`));
    for (const [token] of JSON.stringify(first.body).matchAll(/gr_[\w-]{32}/g)) {
      expect(receipts).not.toContain(token);
      await course.as(token).get('/v1/me').expect(200);
    }
  });

  test('gives the whole answer to a long roster again', async () => {
    const rows = Array.from({ length: 2_000 }, (_, index) => `Student ${index},long${index}@example.edu`);
    const send = () =>
      course.staff
        .post('/v1/students/import', `Name,Email\n${rows.join('\n')}`)
        .set('Idempotency-Key', 'long');
    const { text } = await send().expect(200);
    expect((await send().expect(200)).text).toBe(text);
    const [{ longest }] = await course.services.db.read(
      sql`SELECT MAX(LENGTH(note)) AS longest FROM receipts`,
    );
    expect(longest).toBe(64 * 1024 + 2);
  });

  test('is refused with another file, or another token, and a dry run uses no key up', async () => {
    const { id, token } = (await course.staff.post('/v1/staff', { name: 'Sample' })).body;
    const send = (bearer, name, query = '') =>
      course
        .as(bearer)
        .post(`/v1/students/import${query}`, `Name,Email\n${name},${name}@example.edu`)
        .set('Idempotency-Key', 'k');
    await send(token, 'one', '?dryRun=true').expect(200);
    expect((await send(token, 'one').expect(200)).body.students[0].token).toMatch(/^gr_/);
    expect(await refusal(send(token, 'two'))).toBe('422 idempotency-key-reused');
    const replaced = (await course.staff.post(`/v1/people/${id}/token`)).body.token;
    expect(await refusal(send(replaced, 'one'))).toBe('422 idempotency-key-reused');
  });
});
