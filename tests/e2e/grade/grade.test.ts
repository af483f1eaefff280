import { readdirSync } from 'node:fs';
import { grade, JSON_FORMAT, readAttempt } from './support';

describe('the marks', () => {
  test('follow the formulas, whatever the dates, the environment and the sort of attempt asked for', async () => {
    const { status, stdout, stderr, cwd } = await grade({
      client: `console.log('{"score": 30}'); await play('d', 'addd');`,
      assignment: { opensAt: '2001-01-01T00:00:00Z', closesAt: '2001-02-01T00:00:00Z', practice: false },
      flags: JSON_FORMAT,
      env: { GRIDREF_DB: 'course.db', PORT: 'none', GRIDREF_RATE_LIMIT: '1', GRIDREF_TOKEN: 'other' },
    });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(readAttempt(stdout)).toMatchObject({
      status: 'finished',
      practice: false,
      score: 25,
      tasks: [{ score: 10 }, { score: 15 }],
    });
    expect(readdirSync(cwd).sort()).toEqual(['client.mjs', 'quiz.json']);
  });
});

test('a client gets no secret, solver, level file or second attempt', async () => {
  const client = `
    const attempt = await play('d');
    const codes = [
      await post('/v1/boxed-in/solve', { level: 'starter/1' }),
      await get('/v1/collections/week1/levels'),
      await get('/v1/students'),
      (await finish(attempt)) && (await start()),
    ].map(({ code }) => code);
    console.log(String(process.env.GRIDREF_STAFF_TOKEN), ...codes);`;
  const { stdout } = await grade({
    client,
    files: { 'week1.xsb': '#####\n#@$.#\n#####\n' },
    flags: ['--levels', 'week1.xsb'],
    env: { GRIDREF_STAFF_TOKEN: 'secret' },
  });
  expect(stdout).toContain('undefined solver-closed not-found forbidden no-attempts-left');
});
