import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { useCourse } from '../../support/course';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith } from '../../support/needs';
import { getText } from '../../support/play';

const CONVERTER = process.env.GRIDREF_TEST_POSTMAN_CONVERTER;

async function convert(spec: string, flags: string[]) {
  const cwd = scratchDir();
  writeFileSync(path.join(cwd, 'openapi.json'), spec);
  const args = [CONVERTER, '--spec', 'openapi.json', '--output', 'collection.json', ...flags];
  await promisify(execFile)(process.execPath, args, { cwd });
  const { item, variable } = JSON.parse(readFileSync(path.join(cwd, 'collection.json'), 'utf8'));
  const requestsIn = (items) => items.flatMap((each) => (each.item ? requestsIn(each.item) : each.request));
  return {
    requests: requestsIn(item),
    variables: Object.fromEntries(variable.map(({ key, value }) => [key, value])),
  };
}

/** Sends a request with all that the import put in it. A person types only the path's ids and some of the body's fields. */
function send({ method, url, header = [], auth, body }, variables, ids: string[], typed?: object) {
  const fill = (text: string) => text.replace(/\{\{(\w+)\}\}/g, (_, name) => variables[name]);
  const pairsOf = (list) => list.filter(({ disabled }) => !disabled).map(({ key, value }) => [key, value]);
  const segments = url.path.map((segment) => (segment.startsWith(':') ? ids.shift() : segment));
  const token = auth?.type === 'bearer' ? [['Authorization', `Bearer ${fill(auth.bearer[0].value)}`]] : [];
  return fetch(`${fill(url.host[0])}/${segments.join('/')}?${new URLSearchParams(pairsOf(url.query))}`, {
    method,
    headers: [...pairsOf(header), ...token],
    body: typed ? JSON.stringify({ ...JSON.parse(body.raw), ...typed }) : body?.raw,
  });
}

describeWith('the script of openapi-to-postmanv2 named by GRIDREF_TEST_POSTMAN_CONVERTER', CONVERTER)(
  'a Postman collection',
  () => {
    const course = useCourse(async () => ':memory:');

    test.each([
      ['/openapi.json', []],
      ['/openapi.json?for=students', ['--options', 'parametersResolution=Example']],
      ['the file', []],
    ])('from %s with the flags %j plays and finishes an attempt', async (source, flags) => {
      const isFile = source === 'the file';
      const { requests, variables } = await convert(
        isFile
          ? readFileSync(path.join(ROOT, 'openapi/openapi.json'), 'utf8')
          : await getText(course.anonymous, source),
        flags,
      );
      expect(variables.baseUrl).toBe(isFile ? 'http://127.0.0.1:3000' : course.url);
      const inApi = requests.filter(({ url }) => url.path[0] === 'v1');
      expect(inApi.filter(({ auth }) => auth?.type !== 'bearer').map(({ name }) => name)).toEqual([]);
      const optional = inApi.flatMap(({ url, header = [] }) => [...url.query, ...header]);
      const madeUp = optional.filter(
        ({ value, description }) =>
          /^(<.*>|string)$/.test(value) && !description.content.startsWith('(Required)'),
      );
      expect(madeUp).toEqual([]);

      const [student, lab] = [await course.enrol(), await course.set()];
      const environment = { ...variables, baseUrl: course.url, bearerToken: student.token };
      async function run(title: string, ids: string[] = [], typed?: object) {
        const answer = await send(
          requests.find(({ name }) => name === title),
          environment,
          ids,
          typed,
        );
        const text = await answer.text();
        expect(answer.ok ? title : text).toBe(title);
        return answer.headers.get('Content-Type').includes('json') ? JSON.parse(text) : text;
      }

      expect((await run('List assignments')).items.map(({ id }) => id)).toContain(lab);
      const attempt = await run('Start an attempt', [lab], { practice: false });
      const [{ gameId }] = attempt.games;
      expect(await run('Get a game', [gameId])).toMatchObject({ turn: 0 });
      for (const turn of [1, 2, 3]) {
        expect(await run('Make moves', [gameId], { moves: 'd' })).toMatchObject({ turn });
      }
      expect(await run('Show the board', [gameId])).toBe('#######\n#   X@#\n#######\n');
      expect((await run('List your games')).items).toMatchObject([{ id: gameId, status: 'won' }]);
      expect(await run('Finish an attempt', [attempt.id])).toMatchObject({ status: 'finished', score: 10 });
      expect(await course.gradeOf(lab, student)).toMatchObject({ score: 10 });
    });
  },
);
