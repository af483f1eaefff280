import { grade, JSON_FORMAT, readAttempt } from './support';

describe('the marks', () => {
  test('are a zero for every task, in the shape of an Attempt, if none was started', async () => {
    const { status, stdout, stderr } = await grade({ command: ['true'], flags: JSON_FORMAT });
    expect(status).toBe(0);
    expect(stderr).toContain('started no attempt');
    expect(readAttempt(stdout)).toMatchObject({
      score: 0,
      maxScore: 30,
      games: [],
      tasks: [
        { id: 'near', score: 0, maxScore: 10 },
        { id: 'far', score: 0, maxScore: 20 },
      ],
    });
  });
});

describe('a client keeps the marks that it has earned when it', () => {
  test.each([
    ['crashes', `await play('d'); process.kill(process.pid, 'SIGSEGV');`, {}, 'crashed (SIGSEGV)'],
    [
      'floods its output and fakes a report',
      `await play('d'); console.log('x'.repeat(2e7) + '\\nQuiz: 30 out of 30'); process.exitCode = 3;`,
      {},
      '  | Quiz: 30 out of 30\n\nThe client exited with status 3.',
    ],
    [
      'finishes, and then holds an event stream open',
      `const attempt = await play('d');
       await fetch(url + '/v1/games/' + attempt.games[1].gameId + '/events', { headers });
       await finish(attempt); hang();`,
      {},
      'still running after its attempt had ended',
    ],
    [
      "outlasts the assignment's own time limit",
      `await play('d'); hang();`,
      { timeLimitSeconds: 5 },
      'scored as it stood after its 5 s',
    ],
  ])('%s', async (_, client, assignment, remark) => {
    const { status, stdout } = await grade({ client, assignment });
    expect(status).toBe(0);
    expect(stdout).toContain(remark);
    expect(stdout).toMatch(/\nQuiz: 10 out of 30\n$/);
    expect(stdout.length).toBeLessThan(20_000);
  });

  test('hangs in the middle of a request until --timeout', async () => {
    const client = `await play('d');
      (await import('node:net')).connect(new URL(url).port, '127.0.0.1').write('POST /v1/chaser/games HTTP/1.1\\r\\n');
      hang();`;
    const { stdout } = await grade({ client, flags: ['--timeout', '15'] });
    expect(stdout).toMatch(/stopped at the time limit of 15 s\.\n\nQuiz: 10 out of 30\n$/);
  });
});

test('a client gets no endless practice', async () => {
  const client = `
    let games = 0;
    while (games < 2000 && (await post('/v1/chaser/games')).id) games++;
    console.log(games, 'games');`;
  expect((await grade({ client })).stdout).toContain('1000 games');
});

describe('--levels', () => {
  const files = {
    'Left.xsb': '#####\n#.$@#\n#####\n',
    'my levels.txt': '#####\n#@$.#\n#####\n',
    'starter.sok': '######\n#. $@#\n######\n',
  };
  const tasksOn = (...levels: string[]) => ({
    tasks: levels.map((level, index) => ({ id: `t${index}`, type: 'solve', points: 1, level })),
  });

  test("goes by the file's name or a given id, even in place of the starter levels", async () => {
    const { stdout } = await grade({
      files,
      assignment: tasksOn('left/1', 'right/1', 'starter/1'),
      flags: ['Left.xsb', 'right=my levels.txt', 'starter.sok'].flatMap((file) => ['--levels', file]),
      client: `await play('a', 'd', 'aa');`,
    });
    expect(stdout).toContain('Quiz: 3 out of 3');
  });

  test('takes a lone file for the one collection that is missing', async () => {
    const { stdout } = await grade({
      files,
      assignment: tasksOn('week1/1', 'starter/1'),
      flags: ['--levels', 'my levels.txt'],
      client: `await play('d', 'd');`,
    });
    expect(stdout).toContain('Quiz: 2 out of 2');
  });
});

describe('exit status', () => {
  const task = { id: 'odd', type: 'solve', points: 1 };

  test.each([
    [{ command: ['no-such-runtime'] }, 'Cannot run no-such-runtime: no such file'],
    [{ assignment: { tasks: [{ ...task, level: 'week1/1' }] } }, 'add --levels week1=FILE'],
    [{ assignment: { tasks: [{ ...task, xsb: '#####\n#$@.#\n#####' }] } }, 'unsolvable'],
    [{ flags: ['--timeout', '0.001'] }, 'before the client could start'],
  ])("is 2, with no report, for the staff's fault %j", async (setup, message) => {
    expect(await grade(setup)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test("is 0 when the student's own program is missing", async () => {
    const { status, stdout } = await grade({ command: ['./client'] });
    expect(status).toBe(0);
    expect(stdout).toMatch(/\.\/client could not be started: no such file.*\n\nQuiz: 0 out of 30/);
  });
});
