import { readdirSync } from 'node:fs';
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
  expect(await (await open('guide/clients.html')).text()).toContain('href="../starters/Client.java"');
  expect(await (await open('guide/glossary.html')).text()).toContain('called a game module.');
});

test('a page is also found by its bare name and by the name of its file', async () => {
  for (const address of ['guide/rules', 'guide/rules.md']) {
    expect(await (await open(address)).text()).toContain('<title>The rules · gridref</title>');
  }
});

test('the address with no slash leads to the guide under any prefix', async () => {
  expect((await open('guide')).headers.get('location')).toBe('guide/');
});

test.each(['nothing', 'rules/', 'grade.html', '..%2Fteachers%2Fgrade.md', 'images/..%2Frules.md', 'images/'])(
  'has nothing at %s',
  async (address) => expect((await open(`guide/${address}`)).status).toBe(404),
);
