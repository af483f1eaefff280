import { execFile, execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { playAsStarter } from '../../../src/games/chaser/player/starter';
import { COMMAND, Role } from '../../../src/platform/caller';
import { ICE, useGames } from '../../support/added-games';
import { cleanEnv, gridref } from '../../support/cli';
import { DRILLS } from '../../support/course';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { useServer } from '../../support/server';
import { startFlakyProxy } from './flaky-proxy';

const example = (file: string) => path.join(ROOT, 'examples', file);
const built = scratchDir();
const binary = path.join(built, 'client');

const STARTERS = [
  { language: 'Python', has: findProgram('python3'), command: ['python3', example('python/client.py')] },
  { language: 'JavaScript', has: true, command: [process.execPath, example('javascript/client.mjs')] },
  {
    language: 'Java',
    has: findProgram('javac'),
    command: ['java', example('java/Client.java')],
    // Compiled once, and as Java 11, for all but the first test.
    build: ['javac', '--release', '11', '-Xlint:all', '-Werror', '-d', built, example('java/Client.java')],
    quick: ['java', '-XX:TieredStopAtLevel=1', '-cp', built, 'Client'],
  },
  {
    language: 'C with libcurl',
    has:
      spawnSync('cc', ['-E', '-'], { input: '#include <curl/curl.h>', stdio: ['pipe', 'ignore'] }).status ===
      0,
    command: [binary],
    build: ['cc', '-Wall', '-Wextra', '-Werror', example('c/client.c'), '-o', binary, '-lcurl'],
  },
];

useGames(ICE);
const server = useServer(async () => ':memory:');
beforeAll(async () => {
  const tasks = [
    { id: 'push', type: 'solve', points: 10, xsb: '##############\n#@         $.#\n##############' },
    { id: 'nook', type: 'solve', points: 5, xsb: '#####\n#@$.#\n#####' },
  ];
  await server.staff.post('/v1/assignments', { id: 'drill', tasks }).expect(201);
  const slide = { id: 'slide', type: 'play', points: 1, game: 'ice' };
  await server.staff.post('/v1/assignments', { id: 'mixed', tasks: [slide, DRILLS, ...tasks] }).expect(201);
});

for (const { language, has, command, build, quick = command } of STARTERS) {
  describeWith(language, has)(`the starter in ${language}`, () => {
    const run = (env: Record<string, string>, ...args: string[]) =>
      promisify(execFile)(quick[0], [...quick.slice(1), ...args], {
        env: cleanEnv({ GRIDREF_URL: server.url, GRIDREF_ASSIGNMENT: 'drill', ...env }),
      });
    const newToken = async () =>
      (await server.services.people.add(COMMAND, Role.Student, 'Student One')).token;
    const attemptsOf = async (token: string) => (await server.as(token).get('/v1/attempts')).body.items;

    beforeAll(() => void (build && execFileSync(build[0], build.slice(1))));

    test('earns marks on the example assignment', async () => {
      const args = ['grade', example('assignment.yaml'), '--format', 'json', '--', ...command];
      const { stdout, stderr } = await gridref(args);
      const [first, , hunt] = JSON.parse(stdout).tasks;
      expect(stderr).toBe('');
      expect(first.score).toBe(10);
      expect(hunt.feedback).toMatch(/arrested [1-8] of 8/);
    });

    test('with no token, plays a practice game and prints the link to watch it', async () => {
      const { stdout } = await run({ GRIDREF_URL: `${server.url}/` });
      const [, watchId] = new RegExp(`${server.url}/#/watch/(\\S+)`).exec(stdout);
      const { body } = await server.anonymous.get(`/v1/watch/${watchId}`).expect(200);
      expect(stdout).toContain(`chaser: ${body.status} at turn ${body.turn}`);
      // An upload's baseline speaks for the starters, so it must play as they do.
      const { start, position } = await server.services.games.watch(watchId);
      expect(playAsStarter(start).save()).toBe(position.save());
    });

    test('only practises unless told to submit, and prints the feedback', async () => {
      const token = await newToken();
      const { stdout } = await run({ GRIDREF_TOKEN: token });
      const attempts = await attemptsOf(token);
      expect(attempts).toMatchObject([{ practice: true, status: 'finished' }]);
      expect(stdout).toContain(`nook: 5 / 5\n${attempts[0].tasks[1].feedback}`);
      expect(stdout).toMatch(/Score: 15 \/ 15\nThat was practice/);
    });

    test('passes over drills, and a game of a kind that it does not know', async () => {
      const { stdout } = await run({ GRIDREF_TOKEN: await newToken(), GRIDREF_ASSIGNMENT: 'mixed' });
      expect(stdout).toMatch(/^ice: passed over[^]*manners: 0 \/ 35[^]*Score: 15 \/ 51/m);
      expect(stdout.match(/passed over, as it is a drill|^manners: /gm)).toHaveLength(7 + 1);
    });

    test('makes no move twice when answers are lost, and waits when told to', async () => {
      const token = await newToken();
      const proxy = await startFlakyProxy(server.url);
      await run({ GRIDREF_URL: proxy.url, GRIDREF_TOKEN: token }, '--submit').finally(proxy.stop);
      const attempts = await attemptsOf(token);
      expect(attempts).toMatchObject([{ practice: false, status: 'finished', score: 15 }]);
      const { moveKeys, waitedMs } = proxy.seen;
      expect({ sent: moveKeys.length, distinct: new Set(moveKeys).size }).toEqual({ sent: 13, distinct: 11 });
      expect(waitedMs).toBeGreaterThan(900);
    });

    test("prints a problem's detail, and does not try again", async () => {
      const failure = await run({ GRIDREF_TOKEN: 'wrong' }).catch((error) => error);
      expect(failure.code).toBe(1);
      expect(failure.stderr).toMatch(/^POST \S+ failed: This token is unknown or revoked\. Send "Author/);
    });
  });
}
