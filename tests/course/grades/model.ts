// Late penalties, extensions, overrides and regrades together, against a model that shares no code with the server.
import { parse } from 'csv-parse/sync';
import { finish, play, useClock, useCourse, WALK } from '../../support/course';
import { seededRandom } from '../../support/random';

const HOUR = 3_600_000;
const ZONE = 'Pacific/Auckland';
/** Auckland's clocks go back an hour at the first of these, and forward at the second. */
export const CLOCK_CHANGES = [Date.parse('2027-04-03T14:00Z'), Date.parse('2027-09-25T14:00Z')];
const TIME_LIMIT = 30 * HOUR;

/** As a teacher there would write it, with the offset that holds at that moment. */
export function written(time: number) {
  const text = new Date(time).toLocaleString('sv-SE', { timeZone: ZONE, timeZoneName: 'longOffset' });
  return text.replace(' GMT', '');
}

/** Marks are whole hundredths and penalties whole percents, so the model needs no fractions. */
class Model {
  points = [10, 7];
  voided = [false, false];
  keep = 'best';
  late: { until: number; percent: number } | null = null;
  students = [];

  constructor(public closesAt: number) {}

  maxScore = () => this.points.reduce((sum, points, task) => sum + (this.voided[task] ? 0 : points), 0);
  dueAt = (student) => Math.max(this.closesAt, student.extension ?? 0);
  mayStart = (student, now) => now < Math.max(this.dueAt(student), this.late?.until ?? 0);
  open = (student) => student.attempts.find((attempt) => !attempt.ended);

  daysLate(student, { startedAt }) {
    let days = 0;
    while (this.late && startedAt >= this.dueAt(student) + days * 24 * HOUR) days++;
    return days;
  }

  deadline(student, attempt) {
    const dueAt = this.dueAt(student);
    const stop = this.daysLate(student, attempt) > 0 ? Math.max(dueAt, this.late.until) : dueAt;
    return Math.min(stop, attempt.startedAt + TIME_LIMIT);
  }

  endOverdue(now: number) {
    const overdue = this.students.filter(
      (each) => this.open(each) && this.deadline(each, this.open(each)) <= now,
    );
    for (const student of overdue) this.open(student).ended = true;
    return overdue.length;
  }

  score(student, attempt) {
    const earned = attempt.won.reduce(
      (sum, won, task) => sum + (won && !this.voided[task] ? this.points[task] : 0),
      0,
    );
    return (earned * Math.max(0, 100 - this.daysLate(student, attempt) * (this.late?.percent ?? 0))) / 100;
  }

  grade(student) {
    const ended = student.attempts.filter((attempt) => attempt.ended);
    const best = Math.max(...ended.map((attempt) => this.score(student, attempt)));
    const kept =
      this.keep === 'last' ? ended.at(-1) : ended.find((each) => this.score(student, each) === best);
    const earnedScore = kept ? this.score(student, kept) : null;
    return {
      score: student.override ? (student.override.score ?? null) : earnedScore,
      earnedScore,
      excused: student.override?.excused ?? false,
      attemptId: kept?.id ?? null,
      days: kept ? this.daysLate(student, kept) : 0,
    };
  }
}

/** Declares a test of one random term for each seed. */
export function testTerms(newDatabase: () => Promise<string>, seeds: number[]) {
  const clock = useClock();
  const course = useCourse(newDatabase);
  const seen = new Set<string>();
  let people;
  beforeAll(async () => (people = [await course.enrol(), await course.enrol(), await course.enrol()]));

  test.each(seeds)('matches the model, with seed %i', async (seed) => {
    const random = seededRandom(seed);
    const change = CLOCK_CHANGES[seed % 2];
    const model = new Model(change - random.between(1, 20) * HOUR);
    model.late = { until: change + 96 * HOUR, percent: 15 };
    model.students = people.map((api) => ({ api, attempts: [] }));
    clock.set(change - 40 * HOUR);

    const lateWork = () =>
      model.late && { until: written(model.late.until), penaltyPerDay: model.late.percent / 100 };
    const id = await course.set({
      closesAt: written(model.closesAt),
      late: lateWork(),
      attempts: 100,
      timeLimitSeconds: TIME_LIMIT / 1000,
      tasks: model.points.map((points, index) => ({ ...WALK, id: `t${index}`, points })),
    });
    const route = `/v1/assignments/${id}`;
    const scores = () => model.students.map((student) => model.grade(student).score);

    /** `edit` changes the model, and gives the same change for the server. */
    async function patch(edit: () => object) {
      const exported = () => scores().map((score) => (score ? `${score} / ${model.maxScore()}` : score));
      const before = exported();
      const body = edit();
      const attemptsEnded = model.endOverdue(Date.now());
      const gradesMoved = exported().filter((grade, index) => grade !== before[index]).length;
      const effect = { gradesMoved, attemptsEnded };
      for (const query of ['?dryRun=true', '']) {
        expect((await course.staff.patch(route + query, body).expect(200)).body.effect).toMatchObject(effect);
      }
      if (gradesMoved > 0) seen.add('regrade');
    }

    async function attempt(student) {
      const open = model.open(student);
      if (open) {
        await finish(student.api, open);
        open.ended = true;
        return;
      }
      const { status, body } = await student.api.post(`${route}/attempts`);
      expect(status).toBe(model.mayStart(student, Date.now()) ? 201 : 409);
      if (status === 409) return void seen.add('refused');
      const made = { id: body.id, startedAt: Date.now(), won: [random.chance(0.7), random.chance(0.5)] };
      student.attempts.push(made);
      expect(Date.parse(body.deadline)).toBe(model.deadline(student, made));
      await play(
        student.api,
        body,
        made.won.map((won) => (won ? 'ddd' : '')),
      );
      if (random.chance(0.6)) await attempt(student);
    }

    const steps = [
      attempt,
      attempt,
      attempt,
      () => clock.advance(3600 * random.between(1, 12)),
      // To the very start of a student's next day, or just short of it.
      (student) => {
        let edge = model.dueAt(student);
        while (edge <= Date.now()) edge += 24 * HOUR;
        if (edge - Date.now() <= 24 * HOUR) clock.set(edge - random.between(0, 1));
        model.endOverdue(Date.now());
        return attempt(student);
      },
      async (student) => {
        const extension = `${route}/extensions/${student.api.id}`;
        if (student.extension) await course.staff.delete(extension).expect(204);
        student.extension = student.extension ? undefined : model.closesAt + random.between(1, 150) * HOUR;
        if (student.extension) {
          await course.staff.put(extension, { closesAt: written(student.extension) }).expect(200);
        }
      },
      async (student) => {
        const override = `${route}/overrides/${student.api.id}`;
        if (student.override) await course.staff.delete(override).expect(204);
        const given = random.chance(0.4) ? { excused: true } : { score: random.between(0, 500) / 100 };
        student.override = student.override ? undefined : given;
        if (student.override) await course.staff.put(override, { ...given, reason: 'Appeal' }).expect(200);
      },
      () =>
        patch(
          random.pick([
            () => ({ keep: (model.keep = model.keep === 'best' ? 'last' : 'best') }),
            () => ({ tasks: [{ id: 't0', points: (model.points[0] = random.between(5, 30)) }] }),
            () => ({ tasks: [{ id: 't1', void: (model.voided[1] = !model.voided[1]) }] }),
            () => ({ closesAt: written((model.closesAt = change + random.between(-30, 30) * HOUR)) }),
            () => {
              const late = {
                until: change + random.between(31, 160) * HOUR,
                percent: random.between(0, 45),
              };
              model.late = random.chance(0.2) ? null : late;
              return { late: lateWork() };
            },
          ]),
        ),
    ];

    for (let step = 0; step < 70; step++) {
      await random.pick(steps)(random.pick(model.students));
      model.endOverdue(Date.now());
      const { items } = (await course.staff.get(`${route}/grades`).expect(200)).body;
      const expected = model.students.map((student) => model.grade(student));
      expect(items.map((grade) => ({ ...grade, days: grade.late?.days ?? 0 }))).toMatchObject(expected);
      for (const { days, excused } of expected) seen.add(excused ? 'excused' : `${Math.min(days, 2)} days`);
    }

    for (const student of model.students) {
      const own = await student.api.get(`${route}/grades/${student.api.id}`).expect(200);
      expect(own.body.score).toBe(model.grade(student).score);
      const { items } = (await student.api.get(`/v1/attempts?assignmentId=${id}`).expect(200)).body;
      expect(items.map(({ score }) => score)).toEqual(
        student.attempts.map((each) => (each.ended ? model.score(student, each) : null)),
      );
    }
    const ranked = (await course.staff.get(`${route}/leaderboard`).expect(200)).body.items;
    expect(ranked.map(({ score }) => score)).toEqual(
      scores()
        .filter((score) => score !== null)
        .sort((a, b) => b - a),
    );
    const sheet = parse((await course.staff.get(`${route}/grades?format=csv`)).text, { columns: true });
    expect(sheet.map(({ score }) => score)).toEqual(scores().map((score) => String(score ?? '')));
  });

  test('met every kind of grade on the way', () => {
    expect([...seen].sort()).toEqual(['0 days', '1 days', '2 days', 'excused', 'refused', 'regrade']);
  });
}
