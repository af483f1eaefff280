import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './support/files';

const PAGES = [
  'README.md',
  ...readdirSync(path.join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join('docs', name)),
];

/** A page without its code blocks, where brackets and `#` mean something else. */
const proseOf = (page: string) =>
  readFileSync(path.join(ROOT, page), 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** A page's relative links and images, with each file given from the project's root. */
function linksOf(page: string) {
  const text = proseOf(page).replace(/`[^`]*`/g, '');
  return [...text.matchAll(/\]\((?![a-z]+:)([^)\s]+)/g)].map(([, href]) => {
    const [file, anchor] = href.split('#');
    return { href, file: file ? path.join(path.dirname(page), file) : page, anchor };
  });
}

describe('the docs', () => {
  test.each(PAGES)('every link and anchor in %s resolves', (page) => {
    const broken = linksOf(page).filter(
      ({ file, anchor }) =>
        !existsSync(path.join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    expect(broken.map(({ href }) => href)).toEqual([]);
  });

  test('every page can be reached from the README', () => {
    const reached = new Set(['README.md']);
    // A Set's iterator also visits what is added on the way.
    for (const page of reached) {
      for (const { file } of linksOf(page)) if (PAGES.includes(file)) reached.add(file);
    }
    expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
  });
});
