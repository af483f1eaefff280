// Random changes by staff during a term. Each preview is compared with the exports from before and after its change.
import { parse } from 'csv-parse/sync';
import { finish, play, unique, useClock, useCourse, WALK } from '../../support/course';
import { seededRandom } from '../../support/random';
import { expectChainedAudit } from './audit-chain';

const HOUR = 3_600;
const STEPS = 50;

function sameShare(one, other) {
  return (
    one.score === other.score &&
    one.excused === other.excused &&
    (!one.score || one.maxScore === other.maxScore)
  );
}

/** Declares a test of one random term for each seed. */
export function testStaffChanges(newDatabase: () => Promise<string>, seeds: number[]) {
  const clock = useClock();
  const course = useCourse(newDatabase);
  const seen = new Set<string>();

  test.each(seeds)('does what its previews said, with seed %i', async (seed) => {
    const random = seededRandom(seed);
    const students = [await course.enrol(), await course.enrol(), await course.enrol()];
    const inHours = (min: number, max: number) => clock.in(HOUR * random.between(min, max));
    const fileOf = (id: string) => ({
      id,
      closesAt: inHours(1, 9),
      late: { until: inHours(200, 300), penaltyPerDay: 0.15 },
      keep: random.pick(['best', 'last']),
      attempts: 100,
      timeLimitSeconds: 12 * HOUR,
      tasks: ['a', 'b'].map((task) => ({ ...WALK, id: task, points: random.between(5, 20) })),
    });
    // Students attempt only the first, so the second can always be replaced.
    const [sat, unsat] = [await course.set(fileOf(unique('lab'))), await course.set(fileOf(unique('lab')))];

    /** Every exported grade, and the open attempts. */
    async function observe() {
      const grades = [];
      for (const assignmentId of [sat, unsat]) {
        const { text } = await course.staff
          .get(`/v1/assignments/${assignmentId}/grades?format=csv`)
          .expect(200);
        for (const row of parse(text, { columns: true, bom: true })) {
          const score = row.score === '' ? null : Number(row.score);
          const grade = { score, maxScore: Number(row.maxScore), excused: row.override === 'excused' };
          grades.push({ assignmentId, studentId: row.studentId, grade });
        }
      }
      const { items } = (await course.staff.get(`/v1/attempts?assignmentId=${sat}`).expect(200)).body;
      return { grades, open: items.filter(({ status }) => status === 'open').map(({ id }) => id) };
    }

    /** `heirOf` says who has a student's work after the change. */
    async function change(kind: string, method: string, path: string, body?: object, heirOf = (id) => id) {
      // The preview comes first, so that it meets attempts that have run out of time and are not scored yet.
      const preview = await course.staff[method](`${path}?dryRun=true`, body);
      const before = await observe();
      const answer = await course.staff[method](path, body);
      expect(answer.status === 204 ? 200 : answer.status).toBe(preview.status);
      const after = await observe();
      if (!answer.ok) return expect(after).toEqual(before);

      const moved = before.grades.flatMap(({ assignmentId, studentId, grade }) => {
        const now = after.grades.find(
          (each) => each.assignmentId === assignmentId && each.studentId === heirOf(studentId),
        );
        const hadNothing = heirOf(studentId) !== studentId && grade.score === null && !grade.excused;
        if (hadNothing || sameShare(grade, now.grade)) return [];
        return [{ assignmentId, studentId, name: expect.any(String), before: grade, after: now.grade }];
      });
      const ended = before.open.filter((id) => !after.open.includes(id));
      const { effect } = preview.body;
      expect(effect).toMatchObject({ gradesMoved: moved.length, attemptsEnded: ended.length });
      expect(new Set(effect.grades)).toEqual(new Set(moved));
      if (answer.status === 200) expect(answer.body.effect).toEqual(effect);
      if (moved.length > 0) seen.add(`${kind} moved a grade`);
      if (ended.length > 0 && moved.length > 0) seen.add('a change ended an attempt');
    }

    async function attempt(student) {
      const { status, body } = await student.post(`/v1/assignments/${sat}/attempts`);
      if (status === 201) {
        await play(student, body, [random.pick(['ddd', 'ddd', '']), random.pick(['ddd', ''])]);
      }
      if (status !== 409 && random.chance(0.5)) await finish(student, body);
    }

    const pathOf = (sort: string, student, id = sat) => `/v1/assignments/${id}/${sort}/${student.id}`;
    const extend = (student) =>
      random.chance(0.3)
        ? change('an extension', 'delete', pathOf('extensions', student))
        : change('an extension', 'put', pathOf('extensions', student), {
            closesAt: random.pick([undefined, inHours(-2, 0), inHours(1, 30)]),
            extraSeconds: random.pick([0, 10 * HOUR]),
            reason: random.pick([undefined, 'Ill']),
          });
    const patch = () =>
      change(
        'a change',
        'patch',
        `/v1/assignments/${sat}`,
        random.pick([
          { closesAt: inHours(-30, 0) },
          { closesAt: inHours(-3, 9) },
          { timeLimitSeconds: HOUR * random.between(1, 12) },
          { keep: random.pick(['best', 'last']) },
          {
            late: random.chance(0.2)
              ? null
              : { until: inHours(10, 99), penaltyPerDay: random.between(1, 4) / 10 },
          },
          { tasks: [{ id: 'a', points: random.between(5, 20) }] },
          { tasks: [{ id: 'b', void: random.chance(0.5) }] },
        ]),
      );
    const override = (student, id: string) => {
      const path = pathOf('overrides', student, id);
      if (random.chance(0.4)) return change('an override', 'delete', path);
      const given = random.chance(0.3) ? { excused: true } : { score: random.between(0, 5) };
      return change('an override', 'put', path, { ...given, reason: 'Appeal' });
    };
    const steps = [
      attempt,
      attempt,
      attempt,
      () => clock.advance(HOUR * random.between(1, 6)),
      extend,
      // An extension moves a grade mostly by lifting a penalty.
      async (student) => {
        const late = { until: inHours(50, 99), penaltyPerDay: 0.1 };
        await change('a change', 'patch', `/v1/assignments/${sat}`, { closesAt: inHours(-9, 0), late });
        await attempt(student);
        await extend(student);
      },
      // A shorter time limit ends open attempts, late or not, and a longer one must not reopen them.
      async (student) => {
        await attempt(student);
        clock.advance(2 * HOUR);
        for (const hours of [1, 12]) {
          await change('a change', 'patch', `/v1/assignments/${sat}`, { timeLimitSeconds: hours * HOUR });
        }
      },
      patch,
      patch,
      (student) => override(student, sat),
      // With no attempts, a replacement can move only an override's percentage.
      async (student) => {
        await override(student, unsat);
        await change('a replacement', 'put', `/v1/assignments/${unsat}`, fileOf(unsat));
      },
      async (from) => {
        const into = random.pick(students.filter((each) => each !== from));
        const heirOf = (id) => (id === from.id ? into.id : id);
        await change('a merge', 'post', `/v1/people/${from.id}/merge`, { into: into.id }, heirOf);
        students[students.indexOf(from)] = await course.enrol();
      },
    ];
    for (let step = 0; step < STEPS; step++) {
      // Attempts are put in order by when they started, so no two start together.
      clock.advance(1);
      await random.pick(steps)(random.pick(students));
    }

    const audited = await expectChainedAudit(course);
    for (const id of [sat, unsat]) {
      for (const sort of ['extensions', 'overrides']) {
        const list = `assignments/${id}/${sort}`;
        const { items } = (await course.staff.get(`/v1/${list}`).expect(200)).body;
        const stored = items.map(({ studentId, ...facts }) => [
          `${list}/${studentId}`,
          { ...facts, version: undefined },
        ]);
        const standing = [...audited].filter(([subject, facts]) => subject.startsWith(`${list}/`) && facts);
        expect(Object.fromEntries(stored)).toEqual(Object.fromEntries(standing));
      }
    }
  });

  test('met every kind of effect on the way', () => {
    expect([...seen].sort()).toEqual([
      'a change ended an attempt',
      ...['a change', 'a merge', 'a replacement', 'an extension', 'an override'].map(
        (kind) => `${kind} moved a grade`,
      ),
    ]);
  });
}
