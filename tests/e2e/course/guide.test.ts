import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { cleanEnv } from '../../support/cli';
import { ROOT, scratchDir } from '../../support/files';
import { blocksOf, commandsOf } from '../../support/manual';
import { spawnServer } from '../../support/server-process';
import { runCommand } from './run-command';

const QUALITIES = ['good', 'partly-right', 'crashing', 'hanging'];

const cwd = scratchDir();
const database = path.join(cwd, 'data/gridref.db');
const readCsv = (file: string): Record<string, string>[] =>
  parse(readFileSync(path.join(cwd, file)), { columns: true });
const rounded = (marks: number) => Math.round(100 * marks + 1e-6) / 100;

// The pages' commands run in this process, and name their files from the current folder.
beforeAll(() => process.chdir(cwd));
afterAll(() => process.chdir(ROOT));

/** Runs a section's commands as the page gives them, and gives what each printed. */
async function follow(heading: string, page = 'README.md') {
  const outputs: string[] = [];
  for (const args of commandsOf(page, heading)) {
    const { stdout, refusal } = await runCommand([...args, '--db', database]);
    expect({ args, refusal }).toEqual({ args, refusal: '' });
    outputs.push(stdout);
  }
  return outputs;
}

async function runClient(quality: string, url: string, token: string) {
  const env = cleanEnv({ GRIDREF_URL: url, GRIDREF_TOKEN: token, GRIDREF_ASSIGNMENT: 'lab3' });
  const child = spawn(process.execPath, [path.join(__dirname, 'student-client.mjs'), quality], { env });
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  child.stderr.on('data', (text) => String(text).startsWith('Hanging.') && child.kill('SIGKILL'));
  const [status, signal] = await once(child, 'close');
  return {
    end: status ?? signal,
    games: output
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

/** The formulas with the example's numbers, applied to what a client saw for itself. */
function marksFor(games) {
  const won = (task: string) => games.find((game) => game.task === task && game.status === 'won');
  const wins = games.filter(({ task, status }) => task === 'hunt' && status === 'won').length;
  return {
    first: won('first') ? 10 : 0,
    own: won('own') ? rounded(20 * (0.5 + (0.5 * won('own').par) / won('own').turn)) : 0,
    hunt: rounded(20 * Math.min(1, wins / 10 / 0.8)),
  };
}

describe("the teacher's guide, followed in order", () => {
  let server: Awaited<ReturnType<typeof spawnServer>>;
  let tokens: string[];
  let marks: ReturnType<typeof marksFor>[];
  const statusOf = async (token: string) => (await server.as(token).get('/v1/me')).status;
  const scores = async () =>
    (await server.staff.get('/v1/assignments/lab3/grades')).body.items.map(({ score }) => score);

  beforeAll(async () => {
    symlinkSync(path.join(ROOT, 'examples'), path.join(cwd, 'examples'));
    writeFileSync(path.join(cwd, 'class.csv'), blocksOf('README.md', '2. Import', 'csv')[0]);
    server = await spawnServer(database);
  });
  afterAll(() => server.stop());

  test('the class is imported', async () => {
    const [, imported] = await follow('2. Import');
    expect(imported).toContain('Added 4 students');
    expect(statSync(path.join(cwd, 'tokens.csv')).mode & 0o777).toBe(0o600);
    tokens = readCsv('tokens.csv').map(({ token }) => token);
  });

  test('the assignment is set, which closes the solver', async () => {
    const [added] = await follow('3. Set');
    expect(added).toMatch(/path-finder scores [\d.]+ of 20/);
    expect((await server.anonymous.post('/v1/boxed-in/solve', { level: 'starter/1' })).body.code).toBe(
      'solver-closed',
    );
  });

  test('a good, a partly right, a crashing and a hanging client play', async () => {
    const runs = await Promise.all(
      QUALITIES.map((quality, index) => runClient(quality, server.url, tokens[index])),
    );
    expect(runs.map(({ end }) => end)).toEqual([0, 0, 1, 'SIGKILL']);
    marks = runs.map(({ games }) => marksFor(games));

    const [good, partlyRight, crashing, hanging] = marks;
    expect(good).toMatchObject({ first: 10, own: 20 });
    expect(good.hunt).toBeGreaterThan(partlyRight.hunt);
    expect(partlyRight.hunt).toBeGreaterThan(0);
    expect(crashing).toEqual({ first: 10, own: 0, hunt: 0 });
    expect(hanging).toEqual({ first: 10, own: 20, hunt: 0 });
  });

  test('the export holds the marks that the formulas give', async () => {
    const [, shown] = await follow('5. Export');
    const totals = marks.map(({ first, own, hunt }) => rounded(first + own + hunt));
    expect(
      readCsv('lab3-canvas.csv').map((row) => [row['SIS User ID'], Number(row['Boxes and chases'])]),
    ).toEqual([['', 50], ...totals.map((total, index) => [`00${index + 1}`, total])]);
    expect(shown).toMatch(/^Student Four +004 +1 +10 +20 +0 +30$/m);
    expect(await scores()).toEqual(totals);
  });

  test('tokens are revoked and replaced', async () => {
    await follow('A student joins or leaves');
    expect(await Promise.all(tokens.map(statusOf))).toEqual([200, 200, 200, 401]);
    await follow('A token is lost');
    expect(readCsv('tokens.csv').map(({ token }) => token)).toEqual(tokens);
    expect(await Promise.all(tokens.map(statusOf))).toEqual([401, 401, 401, 401]);
    tokens = readCsv('tokens-2.csv').map(({ token }) => token);
    expect(await Promise.all(tokens.map(statusOf))).toEqual([200, 200, 200]);
  });

  test('one student gets longer, and then everyone', async () => {
    const terms = async (index: number) => (await server.as(tokens[index]).get('/v1/assignments/lab3')).body;
    await follow('Someone needs longer');
    expect(await terms(2)).toMatchObject({
      closesAt: expect.stringContaining('-03-22'),
      timeLimitSeconds: 900,
    });
    expect(await terms(0)).toMatchObject({
      closesAt: expect.stringContaining('-03-17'),
      timeLimitSeconds: 600,
      status: 'open',
      attempts: 4,
    });
    await follow('You accept late work');
    expect(await terms(0)).toMatchObject({ late: { penaltyPerDay: 0.1 } });
  });

  test('everyone is regraded, and an appeal is heard', async () => {
    await follow('A task was unfair');
    expect(await scores()).toEqual(marks.slice(0, 3).map(({ own }) => rounded(5 + own)));

    const [review] = await follow('A student appeals');
    expect(review).toContain(`Task "own": ${marks[1].own} of 20`);
    const [, watchId] = /\/#\/watch\/(\S+)/.exec(review);
    expect(review).toContain(`moves ${(await server.anonymous.get(`/v1/watch/${watchId}/moves`)).text}\n`);
    expect((await scores()).slice(0, 2)).toEqual([null, 18]);
  });

  test('a tutor is added', async () => {
    const [token] = await follow('Tutors', 'people.md');
    expect((await server.as(token.trim()).get('/v1/me')).body).toMatchObject({
      role: 'tutor',
      sections: ['Lab A'],
    });
  });
});
