import { finish, play, sit, start, useClock, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { serverForTest } from '../../support/server-for-test';

onEachDatabase('the leaderboard', (newDatabase) => {
  const clock = useClock();
  const course = useCourse(newDatabase);

  test('follows every change that another server makes', async () => {
    const other = await serverForTest(course.database);
    const [a, b, c] = [await course.enrolIn('A'), await course.enrolIn('B'), await course.enrolIn('B')];
    const tutor = await course.addTutor('A');
    const late = { until: clock.in(9_000), penaltyPerDay: 0.5 };
    const id = await course.set({ attempts: 5, closesAt: clock.in(100), late });
    const path = `/v1/assignments/${id}`;
    const letters = { [a.id]: 'a', [b.id]: 'b', [c.id]: 'c' };
    const board = async (api = other.staff) =>
      (await api.get(`${path}/leaderboard`).expect(200)).body.items
        .map(({ studentId, score, rank }) => `${letters[studentId]}${score}#${rank}`)
        .sort()
        .join(' ');

    await sit(a, id, []);
    const open = await start(b, id);
    expect(await board()).toBe('a0#1');
    await play(b, open, ['ddd']);
    await finish(b, open);
    expect(await board()).toBe('a0#2 b10#1');
    clock.advance(200);
    await sit(c, id, ['ddd']);
    expect(await board()).toBe('a0#3 b10#1 c5#2');
    await course.staff.put(`${path}/extensions/${c.id}`, { closesAt: clock.in(50) }).expect(200);
    expect(await board()).toBe('a0#3 b10#1 c10#1');
    await course.staff.delete(`${path}/extensions/${c.id}`).expect(204);
    await course.staff.patch(path, { tasks: [{ id: 'walk', points: 20 }] }).expect(200);
    expect(await board()).toBe('a0#3 b20#1 c10#2');
    await course.staff.patch(path, { closesAt: clock.in(10) }).expect(200);
    await course.staff.put(`${path}/overrides/${b.id}`, { score: 3, reason: 'Copied' }).expect(200);
    expect(await board()).toBe('a0#3 b3#2 c20#1');
    await course.staff.post(`/v1/people/${c.id}/merge`, { into: a.id }).expect(200);
    expect(await board()).toBe('a20#1 b3#2');
    expect(await board(other.as(tutor.token))).toBe('a20#1');
    await course.staff.patch(`/v1/people/${b.id}`, { sections: ['A'] }).expect(200);
    await course.staff.patch(`/v1/people/${a.id}`, { withdrawn: true }).expect(200);
    expect(await board(other.as(tutor.token))).toBe('b3#1');
  });
});
