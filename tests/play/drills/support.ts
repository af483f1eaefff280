import { DRILLS, enrol, finish, setAssignment, start } from '../../support/course';
import { feedbackOf } from '../../support/drill-client';

/** A new student's attempt at one drill. `turns` are its secret ones, read from the store. */
export async function startDrill(server, name: string) {
  const student = await enrol(server);
  const attempt = await start(
    student,
    await setAssignment(server, { tasks: [{ ...DRILLS, drills: [name] }] }),
  );
  const [{ gameId, watchId }] = attempt.games;
  const path = `/v1/games/${gameId}`;
  const { route, faults } = (await server.services.store.drills.find(gameId)).script;
  const move = (turn: number, api = student) => api.post(`${path}/moves`, { moves: route[turn] });
  return {
    student,
    attempt,
    watchId,
    path,
    route,
    turns: faults.map(({ afterKeys }) => afterKeys),
    move,
    async play(from: number, to = route.length) {
      for (let turn = from; turn < to; turn++) await move(turn).expect(200);
    },
    log: async () => (await student.get(`${path}/requests?limit=1000`).expect(200)).body.items,
    finish: async () => {
      const finished = await finish(student, attempt);
      return { ...finished.tasks[0], feedback: feedbackOf(finished) };
    },
  };
}
