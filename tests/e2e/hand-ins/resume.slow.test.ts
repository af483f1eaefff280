import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { corridorSource } from '../../support/added-games';
import { zipOf, folderWith } from '../../support/archives';
import { CLI, cleanEnv, gridref } from '../../support/cli';
import { eventually } from '../../support/waiting';

const ASSIGNMENT = 'id: lab\ntitle: Lab\ntasks: [{ id: one, type: solve, points: 10, level: starter/1 }]\n';
const GAME = {
  'game.js': corridorSource('', "require(__dirname + '/rules'); module.exports ="),
  'rules.js': 'exports.goal = 2;',
};

/** Kills a run over the hand-ins a, b and c once it has reached c. Each client logs that it ran. */
async function interrupted(signal: NodeJS.Signals = 'SIGKILL') {
  const cwd = folderWith({ 'lab.yaml': ASSIGNMENT, hold: '', ...GAME });
  const at = (name: string) => path.join(cwd, name);
  const script = (name: string) => `echo ${name} >> ${at('log')}`;
  const handIn = (a = script('a')) => {
    const c = `${script('c')}; while [ -e ${at('hold')} ]; do sleep 0.05; done`;
    writeFileSync(
      at('class.zip'),
      zipOf({
        'a_1_1_run.sh': a,
        'b_2_2_run.sh': script('b'),
        'c_3_3_run.sh': c,
        'a_1_4_a.py': 'x = 1',
        'b_2_5_b.py': 'x=1',
      }),
    );
  };
  const env = { XDG_STATE_HOME: at('state'), GRIDREF_GAMES: 'game.js' };
  const args = (flags: string[] = [], command = ['sh', 'run.sh']) => [
    ...'grade lab.yaml --each class.zip --same-user --jobs 1'.split(' '),
    ...[...flags, '--', ...command],
  ];
  const ran = () => (existsSync(at('log')) ? readFileSync(at('log'), 'utf8').replaceAll('\n', '') : '');
  handIn();
  const child = spawn(process.execPath, [CLI, ...args()], { cwd, env: cleanEnv({ ...env, TMPDIR: cwd }) });
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  await eventually(() => expect(ran()).toBe('abc'));
  child.kill(signal);
  await once(child, 'exit');
  rmSync(at('hold'));

  const again = async (...changes: Parameters<typeof args>) => {
    rmSync(at('log'), { force: true });
    const run = await gridref(args(...changes), { cwd, env });
    expect(run).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^a_1,0,10.*\nb_2,0,10.*\nc_3,0,10/m),
    });
    return { ...run, ran: ran() };
  };
  const saved = () =>
    readdirSync(at('state/gridref/progress')).map((name) => at(`state/gridref/progress/${name}`));
  return { at, script, handIn, again, saved, seed: /seed \S+\n/.exec(stderr)[0] };
}

test.each<NodeJS.Signals>(['SIGINT', 'SIGKILL'])(
  'after %s a run goes on, and a finished one leaves nothing',
  async (signal) => {
    const { again, saved, seed } = await interrupted(signal);
    expect(statSync(saved()[0]).mode & 0o777).toBe(0o600);
    appendFileSync(saved()[0], '\n["cut sho');
    const resumed = await again(['--jobs', '2']);
    expect(resumed).toMatchObject({ ran: 'c', stderr: expect.stringContaining('Kept 2 rows') });
    expect(resumed.stderr).toContain(seed);
    expect(resumed.stderr).toContain('white space and comments: a_1, b_2.');
    expect(saved()).toEqual([]);
    expect(await again()).toMatchObject({ ran: 'abc', stdout: resumed.stdout });
  },
);

test('only a hand-in that has changed is marked again', async () => {
  const { again, handIn, script } = await interrupted();
  handIn(script('A'));
  expect((await again()).ran).toBe('Ac');
});

test('no row is kept for another option, command or assignment', async () => {
  const { again, at } = await interrupted();
  expect((await again(['--timeout', '50'])).ran).toBe('abc');
  expect((await again([], ['sh', './run.sh'])).ran).toBe('abc');
  writeFileSync(at('lab.yaml'), ASSIGNMENT.replace('starter/1', 'starter/2'));
  expect((await again()).ran).toBe('abc');
});

test('no row is kept once a file that a game module requires has changed', async () => {
  const { again, at } = await interrupted();
  writeFileSync(at('rules.js'), 'exports.goal = 3;');
  expect((await again()).ran).toBe('abc');
});

test('a class is marked even where progress cannot be saved', async () => {
  const cwd = folderWith({ 'lab.yaml': ASSIGNMENT, 'all/a/x': '' });
  const env = { XDG_STATE_HOME: path.join(cwd, 'lab.yaml') };
  expect(
    await gridref('grade lab.yaml --each all --same-user -- true'.split(' '), { cwd, env }),
  ).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('a,0,10'),
    stderr: expect.stringContaining('will have to start again'),
  });
});
