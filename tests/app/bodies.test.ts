import { fileInForm } from '../../src/platform/http/form';
import { STAFF_TOKEN } from '../support/api';
import { useServer } from '../support/server';

const MB = 1024 * 1024;
const LEVELS = 'Collection: Corridors\n\n#####\n#@$.#\n#####\nTitle: Zoë\n';
const assignment = (id: string, title: string) =>
  `id: ${id}\ntitle: ${title}\ntasks:\n  - { id: one, type: solve, points: 1, level: starter/1 }\n`;

const server = useServer(async () => ':memory:');

async function send(route: string, body: BodyInit, { method = 'POST', headers = {} } = {}) {
  const response = await fetch(`${server.url}/v1/${route}`, {
    method,
    body,
    headers: { Authorization: `Bearer ${STAFF_TOKEN}`, ...headers },
  });
  return { status: response.status, body: await response.json() };
}

function formOf(fields: Record<string, string | Blob>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

const fileForm = (content: BlobPart) => formOf({ file: new Blob([content]) });
const bytesOf = async (form: FormData) => Buffer.from(await new Response(form).arrayBuffer());

describe('an upload in a form', () => {
  test('gives the same collection as the bare file, whatever its encoding', async () => {
    const file = Buffer.from(`\ufeff${LEVELS}`, 'utf16le');
    const [bare, wrapped] = [
      await send('collections?id=a', file),
      await send('collections?id=b', fileForm(file)),
    ];
    expect(wrapped).toMatchObject({
      status: 201,
      body: { title: 'Corridors', rejected: bare.body.rejected },
    });
    expect((await server.staff.get('/v1/collections/b/levels/1')).body.title).toBe('Zoë');
  });

  test('gives a roster, and a repeat with a new boundary gets the same tokens', async () => {
    const upload = () =>
      send('students/import', fileForm('Name,Email\nStudent One,one@example.edu'), {
        headers: { 'Idempotency-Key': 'roster' },
      });
    const first = await upload();
    expect(first.body.students).toMatchObject([{ name: 'Student One', email: 'one@example.edu' }]);
    expect(await upload()).toEqual(first);
  });

  test('sets and replaces an assignment, also from a field with no file name', async () => {
    expect((await send('assignments', fileForm(assignment('lab', 'Old')))).status).toBe(201);
    const replaced = await send('assignments/lab', formOf({ text: assignment('lab', 'New') }), {
      method: 'PUT',
    });
    expect(replaced).toMatchObject({ status: 200, body: { title: 'New' } });
  });

  test.each([
    ['a form whose type lacks the boundary', 'multipart/form-data', () => bytesOf(fileForm(LEVELS))],
    ['a form that is called text', 'text/plain', () => bytesOf(fileForm(LEVELS))],
    ['a bare file that is called a form', 'multipart/form-data; boundary=x', async () => LEVELS],
  ])('is read from %s', async (_name, type, body) => {
    const answer = await send('collections', await body(), { headers: { 'Content-Type': type } });
    expect(answer).toMatchObject({ status: 201, body: { title: 'Corridors' } });
    await server.staff.delete(`/v1/collections/${answer.body.id}`).expect(204);
  });

  test.each([
    [{ file: new Blob([LEVELS]), other: new Blob([LEVELS]) }, 'several parts: file, other.'],
    [{ dryRun: 'true', file: new Blob([LEVELS]) }, 'several parts: dryRun, file.'],
    [{ file: 'one.sok' }, 'a line of text, not a file.'],
  ])('is refused unless it is one file: %#', async (fields, fault) => {
    const { status, body } = await send('collections', formOf(fields));
    expect([status, body.detail]).toEqual([400, expect.stringContaining(fault)]);
  });

  test('is refused wherever it is cut short', async () => {
    const whole = await bytesOf(fileForm(LEVELS));
    for (let end = whole.indexOf(';'); end < whole.lastIndexOf('--'); end++) {
      await expect(fileInForm(whole.subarray(0, end))).rejects.toThrow(/cut short/);
    }
  });

  test('has the size limit of the bare file', async () => {
    const sized = (bytes: number) =>
      fileForm(assignment('big', 'Big').padEnd(bytes, `#${'-'.repeat(998)}\n`));
    expect((await send('assignments?dryRun=true', sized(MB))).status).toBe(200);
    for (const bytes of [MB + 1, 2 * MB]) {
      expect((await send('assignments', sized(bytes))).body.detail).toBe('The body is over 1 MB.');
    }
    expect((await send('collections', fileForm(Buffer.alloc(16 * MB + 1)))).status).toBe(413);
  });

  test('is named as such by a route that takes JSON', async () => {
    const { status, body } = await send('chaser/games', formOf({ seed: '42' }));
    expect([status, body.detail]).toEqual([400, expect.stringContaining('is a form')]);
  });
});

describe('JSON that a Windows shell has changed', () => {
  test.each([
    ['cmd, at the first space', "'{seed:"],
    ['cmd', "'{seed:42}'"],
    ['cmd, with nothing to strip', "'{}'"],
    ['Windows PowerShell', '{seed: 42}'],
    ['PowerShell, with escapes that it did not need', '{\\"seed\\": 42}'],
    ['PowerShell, with escapes meant for cmd', '{\\'],
  ])('in %s, is put down to the shell', async (_shell, text) => {
    const { status, body } = await send('chaser/games', text);
    expect([status, body.detail]).toEqual([400, expect.stringMatching(/your shell.*PowerShell.*@-/)]);
    expect(body.detail).toContain(text);
  });

  test('is named in an assignment too, where cmd leaves its single quotes', async () => {
    expect((await send('assignments', "'{id:")).body.detail).toContain('your shell');
  });

  test.each(['{"seed": 42', "{'seed': 42}", '{"seed": forty}'])('is not blamed for %s', async (text) => {
    expect((await send('chaser/games', text)).body.detail).toMatch(/need double quotes\.$/);
  });
});
