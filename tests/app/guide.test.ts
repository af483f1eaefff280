import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/files';
import { useServer } from '../support/server';

const server = useServer(async () => ':memory:', { anonymous: false });
const open = (address: string) => fetch(`${server.url}/${address}`, { redirect: 'manual' });

test('every link, anchor and picture in the guide works, and every page is reached', async () => {
  const pages = new Set([`${server.url}/guide/`]);
  const broken = [];
  // A Set's iterator also visits what is added on the way.
  for (const page of pages) {
    const html = await (await fetch(page)).text();
    for (const [, href] of new Set(
      html.matchAll(/<(?:a|img|link) [^>]*(?:href|src)="(?![a-z]+:)([^"]*)"/g),
    )) {
      const { origin, pathname, hash } = new URL(href, page);
      const response = await fetch(origin + pathname);
      const text = await response.text();
      const isAnchored = !/^#\w/.test(hash) || text.includes(`id="${hash.slice(1)}"`);
      if (!response.ok || !isAnchored || /^\/|^$/.test(href)) broken.push(`${href} in ${page}`);
      if (/^\/guide\/.*\.html$/.test(pathname)) pages.add(origin + pathname);
    }
  }
  expect(broken).toEqual([]);
  const written = readdirSync(path.join(ROOT, 'docs/students')).filter((name) => name.endsWith('.md'));
  expect(pages.size).toBe([...written, 'glossary.md'].length);
});

test("a link to a starter leads to its download, and one to a teachers' page keeps only its words", async () => {
  expect(await (await open('guide/')).text()).toContain('href="../starters/Client.java"');
  expect(await (await open('guide/glossary.html')).text()).toContain('called a game module.');
});

test('a page is also found by its bare name and by the name of its file', async () => {
  for (const address of ['guide/rules', 'guide/rules.md']) {
    expect(await (await open(address)).text()).toContain('<title>The rules · gridref</title>');
  }
});

describe('an address of release 0.1.0 still leads to its topic, under any prefix', () => {
  const prefixed = 'https://host/prefix/';

  test.each([
    ['README', 'gridref for students'],
    ['api', 'Using the API'],
    ['boxed-in-tests', 'Testing your own game'],
    ['clients', 'gridref for students'],
    ['glossary', 'Glossary'],
    ['pages', 'The browser pages'],
    ['pictures', 'Pictures'],
    ['rules', 'The rules'],
  ])('%s', async (name, heading) => {
    for (const address of ['', '.html', '.md'].map((ending) => `guide/${name}${ending}`)) {
      const location = (await open(address)).headers.get('location') ?? '';
      const { href, hash } = new URL(location, prefixed + address);
      expect(href).toContain(`${prefixed}guide/`);
      const html = await (await open(href.slice(prefixed.length))).text();
      expect(html).toContain(hash ? `id="${hash.slice(1)}">${heading}<` : `>${heading}</h1>`);
    }
  });

  test('the picture', async () => {
    expect((await open('guide/images/play.png')).headers.get('content-type')).toBe('image/png');
  });
});

test('every link to the guide from the pages, the starters and the OpenAPI file works', async () => {
  const links = ['src', 'assets', 'examples', 'openapi']
    .flatMap((folder) => readdirSync(path.join(ROOT, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .flatMap(({ parentPath, name }) => [
      ...readFileSync(path.join(parentPath, name), 'utf8').matchAll(
        /['"(](?:\.*\/)?(guide\/(?:[\w-]+\.html)?)(?:#([\w-]+))?['")]/g,
      ),
    ]);
  expect(links.map(([, , anchor]) => anchor)).toContain('your-first-client-in-five-minutes');
  for (const [, address, anchor] of links) {
    expect(await (await open(address)).text()).toContain(anchor ? `id="${anchor}"` : '</h1>');
  }
});

test('the address with no slash leads to the guide under any prefix', async () => {
  expect((await open('guide')).headers.get('location')).toBe('guide/');
});

test.each(['nothing', 'rules/', 'grade.html', '..%2Fteachers%2Fgrade.md', 'images/..%2Frules.md', 'images/'])(
  'has nothing at %s',
  async (address) => expect((await open(`guide/${address}`)).status).toBe(404),
);
