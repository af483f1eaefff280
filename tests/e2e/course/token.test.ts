import { gridref } from '../../support/cli';
import { sit, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

onEachDatabase('a token, with anonymous play off', (newDatabase) => {
  const course = useCourse(newDatabase, { anonymous: false });
  const importRoster = async (file: string | Buffer, query = '') =>
    (await course.staff.post(`/v1/students/import${query}`).type('text/csv').send(file).expect(200)).body;
  const statusOf = async (token: string) => (await course.as(token).get('/v1/me')).status;

  test('that a command revokes or replaces changes at once for a running server, and the marks stay', async () => {
    const [id, student] = [await course.set(), await course.enrol()];
    const token = (action: string) => gridref(['token', action, student.email, '--db', course.database]);
    const attempt = await sit(student, id, ['ddd']);
    await token('revoke');
    expect(await statusOf(student.token)).toBe(401);
    await importRoster(`Name,Email\n${student.name},${student.email}`);
    expect(await statusOf(student.token)).toBe(401);

    const { stdout } = await token('replace');
    await course.as(stdout.trim()).get(`/v1/attempts/${attempt.id}`).expect(200, attempt);
  });
});
