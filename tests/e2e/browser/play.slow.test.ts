import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { SolverAccess } from '../../../src/play/policy';
import { STAFF_TOKEN } from '../../support/api';
import { describeWith, findProgram } from '../../support/needs';
import { describeInChromium, HOSTILE, textsOf, useSite } from './site';

const OPEN_ROOM = '#######\n#@    #\n#     #\n#  $ .#\n#######';
const NO_PERSON = '#####\n# $.#\n#####';

describeInChromium('playing in a browser', () => {
  const site = useSite();
  const type = (keys: string) => site.page.keyboard.type(keys);
  const newestGame = async () => (await site.server.staff.get('/v1/games')).body.items.at(-1);

  beforeAll(async () => {
    const levels = Array.from(
      { length: 60 },
      (_, i) => `${i === 24 ? NO_PERSON : OPEN_ROOM}\nTitle: Room ${i + 1}`,
    );
    const file = `Collection: ${HOSTILE}\n\n${levels.join('\n\n')}`;
    await site.server.staff.post('/v1/collections?id=many&published=true', file).expect(201);
  });

  test('hints, marks a stuck box, and restarts, by the buttons', async () => {
    await site.open('play/levels/starter/3');
    await site.press('Hint');
    await site.see('Go right. That way wins in 7 moves.');
    for (let step = 0; step < 3; step++) await site.press('Move right');
    await site.press('Hint');
    await site.see('1 box is stuck. Undo 1 move to get back on track.');
    expect(await site.page.locator('.mark-stuck').getAttribute('x')).toBe('5.05');
    await site.press('Restart');
    await site.figure('Moves', '0');
  });

  test('keeps fast keys in order, and plays each once though answers are lost', async () => {
    await site.open('play/levels/many/1');
    await site.figure('Moves', '0');
    site.tolerated.push('ERR_CONNECTION_RESET');
    let answers = 0;
    await site.page.route('**/moves', async (route) => {
      const response = await route.fetch();
      await (++answers <= 2 ? route.abort('connectionreset') : route.fulfill({ response }));
    });
    const lap = 'dddsaaaw';
    await type(`${lap}dz${lap}zy${lap}s`);
    await site.figure('Moves', '25');
    const { text } = await site.server.staff.get(`/v1/games/${(await newestGame()).id}/moves`);
    expect(text).toBe(`${lap.repeat(3)}s`);
  });

  test('pages through a collection, and steps over a rejected level', async () => {
    const names = () => textsOf(site.page.locator('.thumbnail .name'));
    await site.open('play');
    await site.follow(HOSTILE);
    await site.follow('Later levels');
    await site.see('Room 26');
    expect(await names()).toEqual(Array.from({ length: 24 }, (_, i) => `Room ${26 + i}`));
    await site.page.getByLabel('Level number').fill('59');
    await site.press('Go');
    await site.see('Room 60');
    expect(await names()).toEqual(['Room 59', 'Room 60']);

    await site.open('play/levels/many/24');
    await site.follow('Skip');
    await site.see('Level 26');
  });

  test('says so when there is no such page or level', async () => {
    site.tolerated.push('404');
    await site.open('nowhere/%');
    await site.see('There is no page at this address.');
    await site.open('play/levels/many/25');
    await site.see(/no level 25/);
    for (const number of ['index', '1.5', '-1', '9'.repeat(30)]) {
      await site.open(`play/levels/many/${number}`);
      await site.see(`There is no level "${number}". Levels are numbered from 1.`);
    }
  });
});

describeInChromium('what a student is told while playing', () => {
  const site = useSite({}, { locale: 'en-NZ', timezoneId: 'Pacific/Auckland' });

  test('gives times in their own zone', async () => {
    site.tolerated.push('403');
    const tasks = [{ id: 'room', type: 'solve', points: 1, level: 'starter/2' }];
    const lab = { id: 'lab', title: 'Lab', closesAt: '2099-01-01T00:00:00Z', tasks };
    await site.server.staff.post('/v1/assignments', lab).expect(201);
    await site.open('play/levels/starter/1');
    await site.press('Hint');
    await site.see(/for staff only until 1 Jan 2099, 1:00.pm NZDT,/);
  });

  test('asks for the new token when theirs is replaced, with no word of headers', async () => {
    site.tolerated.push('401', '403');
    const { staff } = site.server;
    const { body } = await staff.post('/v1/students/import', 'name,email\nStudent One,one@example.edu');
    const [{ id, token }] = body.students;
    await site.open('course');
    await site.signIn(token);
    await site.see('Sign out');
    await site.open('play/levels/starter/2');
    await site.figure('Moves', '0');
    await staff.post(`/v1/people/${id}/token`).expect(200);
    await site.press('Move left');
    await site.see('This token is unknown or revoked.');
    await site.press('Sign in');
    await site.see('Your token no longer works. This token is unknown or revoked.');
  });
});

describeInChromium('playing where tokens are needed and the solver is closed', () => {
  const site = useSite({ anonymous: false, solver: SolverAccess.Closed });

  test('asks for a token, and shows no par', async () => {
    site.tolerated.push('401', '403');
    const roster = await site.server.staff.post(
      '/v1/students/import',
      'name,email\nStudent One,one@example.edu',
    );
    await site.open('play/levels/starter/1');
    await site.signIn('wrong');
    await site.see(/unknown or revoked/);
    await site.signIn(roster.body.students[0].token);
    await site.press('Hint');
    await site.see(/for staff only/);
    await site.press('Move right');
    await site.see('Solved in 1 move.');
    expect(await textsOf(site.page.locator('.stat dt'))).toEqual(['Moves', 'Pushes', 'Targets left']);
  });

  describeWith('curl', findProgram('curl'))('a copied curl line', () => {
    test('runs in a shell, holds no token, and moves the board', async () => {
      site.tolerated.push('401');
      await site.open('play/levels/starter/2');
      await site.signIn(STAFF_TOKEN);
      await site.press('Move left');
      await site.figure('Moves', '1');
      await site.page.getByRole('button', { name: 'Copy this request' }).first().click();
      await site.see('Copied');
      const line = await site.page.evaluate(() => navigator.clipboard.readText());
      expect(line + site.requested.join() + (await site.page.content())).not.toContain(STAFF_TOKEN);
      const setUp = await site.page.locator('.token-advice code').textContent();
      const script = `${setUp.replace('YOUR_TOKEN', STAFF_TOKEN)}\n${line}`;
      await promisify(exec)(script, { env: { PATH: process.env.PATH } });
      await site.figure('Moves', '2');
    });
  });
});
