import { chownSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { contractFault } from '../../support/contract';
import { ROOT, scratchDir } from '../../support/files';

export const EXAMPLES = path.join(ROOT, 'examples');

/** `d` wins the first task, and `dd` the second. */
export const ASSIGNMENT = {
  id: 'quiz',
  title: 'Quiz',
  tasks: [
    { id: 'near', type: 'solve', points: 10, level: 'starter/1' },
    { id: 'far', type: 'solve', points: 20, efficiency: 0.5, xsb: '#######\n# @$ .#\n#######' },
  ],
};

const PRELUDE = `
const { GRIDREF_URL: url, GRIDREF_TOKEN: token, GRIDREF_ASSIGNMENT: assignment } = process.env;
const headers = { authorization: 'Bearer ' + token };
const get = async (route) => (await fetch(url + route, { headers })).json();
const post = async (route, body = {}) =>
  (await fetch(url + route, { method: 'POST', headers, body: JSON.stringify(body) })).json();
const start = (body) => post('/v1/assignments/' + assignment + '/attempts', body);
const finish = (attempt) => post('/v1/attempts/' + attempt.id + '/finish');
const hang = () => setInterval(() => {}, 1000);
async function play(...lines) {
  const attempt = await start({ practice: true });
  for (const [i, moves] of lines.entries()) await post('/v1/games/' + attempt.games[i].gameId + '/moves', { moves });
  return attempt;
}
`;

/** Writes client.mjs, which may use the helpers above. */
export function writeClient(dir: string, code: string) {
  writeFileSync(path.join(dir, 'client.mjs'), PRELUDE + code);
}

/** A folder for --each, with one submission for each client. */
export function writeClass(clients: Record<string, string>) {
  const submissions = scratchDir();
  for (const [name, code] of Object.entries(clients)) {
    mkdirSync(path.join(submissions, name));
    writeClient(path.join(submissions, name), code);
  }
  return submissions;
}

export interface Setup {
  client?: string;
  command?: string[];
  assignment?: object;
  flags?: string[];
  files?: Record<string, string>;
  env?: Record<string, string>;
  /** Runs gridref itself as this user. */
  uid?: number;
}

/** Runs `gridref grade` in a new folder. */
export async function grade({ client = '', command, assignment, flags = [], files = {}, env, uid }: Setup) {
  const cwd = scratchDir();
  if (uid !== undefined) chownSync(cwd, uid, uid);
  writeClient(cwd, client);
  const all = { ...files, 'quiz.json': JSON.stringify({ ...ASSIGNMENT, ...assignment }) };
  for (const [name, text] of Object.entries(all)) writeFileSync(path.join(cwd, name), text);
  const args = ['grade', 'quiz.json', ...flags, '--', ...(command ?? [process.execPath, 'client.mjs'])];
  return { cwd, ...(await gridref(args, { cwd, env, uid })) };
}

export const JSON_FORMAT = ['--format', 'json'];

/** A JSON report, which must be an Attempt by the OpenAPI file. */
export function readAttempt(text: string) {
  const answer = { method: 'GET', url: '/v1/attempts/x', status: 200, contentType: 'application/json', text };
  expect(contractFault(answer)).toBeFalsy();
  return JSON.parse(text);
}

/** A client that earns full marks. */
export const GOOD = `await finish(await play('d', 'dd'));`;

/** The lines of the CSV that `grade --each` prints for these clients. */
export async function markClass(clients: Record<string, string>, { flags = [], ...setup }: Setup = {}) {
  const each = ['--each', writeClass(clients), '--same-user'];
  const { stdout } = await grade({ ...setup, flags: [...each, ...flags] });
  return stdout.trim().split(/\r?\n/);
}
