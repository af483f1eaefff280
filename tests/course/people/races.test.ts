import { COMMAND, Role } from '../../../src/platform/caller';
import { CORRIDOR, setAssignment, start } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { type TestServer, useServer } from '../../support/server';

/** The long run is `GRIDREF_RACE_ROUNDS=200 scripts/with-postgres.sh npx jest tests/course/people/races`. */
const ROUNDS = Number(process.env.GRIDREF_RACE_ROUNDS ?? 3);
/** Which request commits first. In a tie, both commits go to the database at once. */
const WINNERS = [0, 1, 'tie', 'tie', 'tie'];

/** An import would list the whole class as missing, which is slow in a long run. */
async function enrol(server: TestServer) {
  const { person, token } = await server.services.people.add(COMMAND, Role.Student, 'Student');
  return { ...server.as(token), id: person.id, token };
}

afterEach(() => jest.restoreAllMocks());

onEachDatabase(`${ROUNDS} rounds of a race between two servers`, (newDatabase) => {
  let database: Promise<string>;
  const servers = [0, 1].map(() => useServer(() => (database ??= newDatabase())));
  const [one, other] = servers;
  const items = async (route: string) => (await one.staff.get(`/v1/${route}`).expect(200)).body.items;
  let lab: string;
  beforeEach(async () => (lab = await setAssignment(one)));

  /** Sends a request to each server, and holds their commits until both have read all that they go by. */
  async function race(round: number, ...requests: PromiseLike<{ status: number; body }>[]) {
    const winner = WINNERS[round % WINNERS.length];
    const arrivals = servers.map(({ services: { db } }, index) => {
      const commit = db.commit.bind(db);
      return new Promise<void>((arrive) => {
        const spy = jest.spyOn(db, 'commit').mockImplementation(async (statements) => {
          spy.mockRestore();
          arrive();
          await Promise.all(arrivals);
          if (winner === 1 - index) await answers[winner];
          return commit(statements);
        });
      });
    });
    const answers = requests.map((request) => Promise.resolve(request));
    return Promise.all(answers);
  }

  /** `play` gets two students, and a function that races a request to the other server against their merge. */
  function eachRound(title: string, play: (from, into, raceMerge) => Promise<void>) {
    test(
      title,
      async () => {
        for (let round = 0; round < ROUNDS; round++) {
          const [from, into] = [await enrol(other), await enrol(other)];
          await from.get('/v1/me').expect(200);
          await play(from, into, async (request) => {
            const merge = one.staff.post(`/v1/people/${from.id}/merge`, { into: into.id }).expect(200);
            return (await race(round, merge, request))[1];
          });
        }
      },
      120_000 + 2_000 * ROUNDS,
    );
  }

  eachRound('a start is refused, or goes to the student who stays', async (from, into, raceMerge) => {
    const { status, body } = await raceMerge(from.post(`/v1/assignments/${lab}/attempts`));
    expect([201, 401]).toContain(status);
    const kept = status === 201 ? [{ id: body.id, number: 1 }] : [];
    expect(await items(`attempts?studentId=${into.id}`)).toMatchObject(kept);
    expect((await into.get('/v1/games')).body.items).toHaveLength(kept.length);
    expect(await items(`attempts?studentId=${from.id}`)).toEqual([]);
  });

  const quotas = (...students) =>
    Promise.all(students.map(async ({ id }) => (await one.services.store.games.countPractice(id)).owned));

  eachRound('a new game is refused, or goes to the student who stays', async (from, into, raceMerge) => {
    const { status, body } = await raceMerge(from.post('/v1/boxed-in/games', { xsb: CORRIDOR }));
    expect([201, 401]).toContain(status);
    const kept = status === 201 ? [{ id: body.id }] : [];
    expect((await into.get('/v1/games')).body.items).toMatchObject(kept);
    expect(await quotas(from, into)).toEqual([0, kept.length]);
  });

  eachRound("a deleted game counts towards nobody's quota", async (from, into, raceMerge) => {
    const { body } = await from.post('/v1/boxed-in/games', { xsb: CORRIDOR }).expect(201);
    await raceMerge(other.staff.delete(`/v1/games/${body.id}`).expect(204));
    expect(await quotas(from, into)).toEqual([0, 0]);
  });

  eachRound('a move that is repeated after the merge plays once', async (from, into, raceMerge) => {
    const { gameId } = (await start(from, lab)).games[0];
    const move = (student, key: string) =>
      student.post(`/v1/games/${gameId}/moves`, { moves: 'd' }).set('Idempotency-Key', key).expect(200);
    const first = await raceMerge(move(from, 'first'));
    // This could leave the game in the server's memory, where a move reads nothing before its commit.
    await move(into, 'second');
    expect((await move(into, 'first')).body).toEqual(first.body);
    expect((await into.get(`/v1/games/${gameId}`)).body).toMatchObject({ version: 2, turn: 2 });
  });

  test('a move that is repeated with the other token, just as the merge is stored, plays once', async () => {
    const [from, into] = [await enrol(other), await enrol(other)];
    const { gameId } = (await start(from, lab)).games[0];
    const move = (student, key: string) =>
      student.post(`/v1/games/${gameId}/moves`, { moves: 'd' }).set('Idempotency-Key', key).expect(200);
    const first = await move(from, 'first');
    const { moves } = other.services;
    jest.spyOn(moves, 'submit').mockImplementationOnce(async (request) => {
      await one.staff.post(`/v1/people/${from.id}/merge`, { into: into.id }).expect(200);
      await move(into, 'second');
      return moves.submit(request);
    });
    expect((await move(into, 'first').expect('Idempotent-Replayed', 'true')).body).toEqual(first.body);
    expect((await into.get(`/v1/games/${gameId}`)).body).toMatchObject({ version: 2, turn: 2 });
  });

  describe.each([
    ['extensions', { extraAttempts: 1 }, { extraAttempts: 2 }],
    ['overrides', { score: 1, reason: 'Appeal' }, { score: 2, reason: 'Second appeal' }],
  ])('one of the %s', (sort, earlier, later) => {
    const pathOf = ({ id }) => `/v1/assignments/${lab}/${sort}/${id}`;
    const heldBy = async (...students) =>
      (await items(`assignments/${lab}/${sort}?limit=1000`)).filter(({ studentId }) =>
        students.some(({ id }) => id === studentId),
      );

    eachRound('is given and kept, or refused', async (from, into, raceMerge) => {
      const { status } = await raceMerge(other.staff.put(pathOf(from), later));
      expect([200, 404]).toContain(status);
      expect(await heldBy(from, into)).toMatchObject(
        status === 200 ? [{ ...later, studentId: into.id }] : [],
      );
    });

    eachRound('is withdrawn for good, or kept', async (from, into, raceMerge) => {
      await one.staff.put(pathOf(from), earlier).expect(200);
      const { status } = await raceMerge(other.staff.delete(pathOf(from)));
      expect([204, 404]).toContain(status);
      expect(await heldBy(from, into)).toMatchObject(
        status === 204 ? [] : [{ ...earlier, studentId: into.id }],
      );
    });

    eachRound('is given to the student who stays, and kept', async (from, into, raceMerge) => {
      await one.staff.put(pathOf(from), earlier).expect(200);
      await raceMerge(other.staff.put(pathOf(into), later).expect(200));
      expect(await heldBy(from, into)).toMatchObject([{ ...later, studentId: into.id }]);
    });
  });

  eachRound('the student who stays is withdrawn, and stays so', async (_, into, raceMerge) => {
    await raceMerge(other.staff.patch(`/v1/people/${into.id}`, { withdrawn: true }).expect(200));
    await into.get('/v1/me').expect(401);
  });

  test.each([
    ['edits', (api, id, index) => api.patch(`/v1/people/${id}`, { name: `Editor ${index}` })],
    ['new tokens', (api, id) => api.post(`/v1/people/${id}/token`)],
  ])(
    'of two %s with one If-Match, only one is stored',
    async (_, send) => {
      for (let round = 0; round < ROUNDS; round++) {
        const student = await enrol(one);
        const { headers } = await one.staff.patch(`/v1/people/${student.id}`, {}).expect(200);
        const answers = await race(
          round,
          ...servers.map(({ staff }, index) => send(staff, student.id, index).set('If-Match', headers.etag)),
        );
        expect(answers.map(({ status }) => status).sort()).toEqual([200, 412]);
        const { name, version, token = student.token } = answers.find(({ status }) => status === 200).body;
        expect((await one.as(token).get('/v1/me')).body).toMatchObject({ name, version });
      }
    },
    120_000 + 2_000 * ROUNDS,
  );
});
