import { gamePath, start, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { openEvents } from '../../support/events';
import { serverForTest } from '../../support/server-for-test';

onEachDatabase("a token's event stream", (newDatabase) => {
  const course = useCourse(newDatabase, { heartbeatMs: 3_600_000 });

  async function follow(url: string, path: string, { token }) {
    const stream = await openEvents(`${url}${path}/events`, { Authorization: `Bearer ${token}` });
    expect(await stream.nextEvent()).toMatchObject({ id: 0 });
    return stream;
  }

  const LOSSES = {
    revoked: ({ id }) => course.staff.delete(`/v1/people/${id}/token`).expect(204),
    replaced: ({ id }) => course.staff.post(`/v1/people/${id}/token`).expect(200),
    withdrawn: ({ id }) => course.staff.patch(`/v1/people/${id}`, { withdrawn: true }).expect(200),
    'merged away': async ({ id }) =>
      course.staff.post(`/v1/people/${id}/merge`, { into: (await course.enrol()).id }).expect(200),
  };

  test.each(Object.entries(LOSSES))('ends when it is %s, on every server', async (_name, lose) => {
    // On SQLite, only the heartbeat finds what another process did.
    const other = await serverForTest(course.database, {
      heartbeatMs: course.services.db.isShared ? 3_600_000 : 50,
    });
    const student = await course.enrol();
    const attempt = await start(student, await course.set());
    const streams = [
      await follow(course.url, gamePath(attempt), student),
      await follow(course.url, `/v1/watch/${attempt.games[0].watchId}`, student),
      await follow(other.url, gamePath(attempt), student),
    ];
    await lose(student);
    for (const stream of streams) expect(await stream.nextEvent()).toBeUndefined();
  });

  test.each(['tutor', 'student'])(
    "ends when the %s leaves the section, and nobody else's does",
    async (who) => {
      const people = { student: await course.enrolIn('A'), tutor: await course.addTutor('A') };
      const path = gamePath(await start(people.student, await course.set()));
      const [own, tutors] = [
        await follow(course.url, path, people.student),
        await follow(course.url, path, people.tutor),
      ];
      await course.staff.patch(`/v1/people/${people[who].id}`, { sections: ['B'] }).expect(200);
      expect(await tutors.nextEvent()).toBeUndefined();
      await people.student.post(`${path}/moves`, { moves: 'd' }).expect(200);
      expect(await own.nextEvent()).toMatchObject({ id: 1 });
      own.close();
    },
  );
});
