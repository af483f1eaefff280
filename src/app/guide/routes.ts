import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Express } from 'express';
import { packagePath } from '../../platform/paths';
import { sendHtml, staticFiles } from '../pages';
import { STARTER_CLIENTS } from '../starters';
import { renderMarkdown } from './markdown';

const FOLDER = 'docs/students';
const GLOSSARY = 'docs/glossary.md';

/** Pages that earlier releases served, and where each topic is now. The addresses are relative, for a path prefix. */
const MOVED_PAGES: ReadonlyMap<string, string> = new Map([
  ['clients', './'],
  ['pictures', 'pages.html#pictures'],
  ['boxed-in-tests', 'rules.html#testing-your-own-game'],
]);

/** Each page's file in the package, by its name under `/guide/`. */
function listPages(): Map<string, string> {
  const files = readdirSync(packagePath(FOLDER))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${FOLDER}/${name}`);
  return new Map([...files, GLOSSARY].map((file) => [path.posix.basename(file, '.md'), file]));
}

/** Where a file of the package is served, relative to `/guide/`, if it is. */
function addressOf(file: string, pages: ReadonlyMap<string, string>): string | undefined {
  if (file.startsWith(`${FOLDER}/images/`)) return path.posix.relative(FOLDER, file);
  for (const [name, page] of pages) if (page === file) return name === 'README' ? './' : `${name}.html`;
  for (const [name, client] of Object.entries(STARTER_CLIENTS)) {
    if (client === file) return `../starters/${name}`;
  }
  return undefined;
}

/** The header of the other pages, as seen from one folder down. */
function header(): string {
  const shell = readFileSync(packagePath('assets', 'web', 'index.html'), 'utf8');
  return (/<header>[^]*<\/header>/.exec(shell)?.[0] ?? '')
    .replace('href="guide/"', '$& aria-current="true"')
    .replace(/ (href|src)="/g, '$&../');
}

function renderPage(file: string, pages: ReadonlyMap<string, string>): string {
  const { titleHtml, bodyHtml } = renderMarkdown(readFileSync(packagePath(file), 'utf8'), (target) =>
    addressOf(path.posix.join(path.posix.dirname(file), target), pages),
  );
  return readFileSync(packagePath('assets', 'guide.html'), 'utf8')
    .replace('{title}', () => titleHtml)
    .replace('<!-- header -->', header)
    .replace('<!-- page -->', () => bodyHtml);
}

/** The students' pages of the manual, under `/guide/`. They need no token, and every URL in them is relative. */
export function addGuide(app: Express): void {
  const pages = listPages();
  const rendered = new Map<string, string>();

  app.get(/^\/guide$/, (_request, response) => response.redirect('guide/'));
  app.get(/^\/guide\/(?:([\w-]+)(?:\.html|\.md)?)?$/, (request, response, next) => {
    const name = request.params[0] || 'README';
    const file = pages.get(name);
    if (file === undefined) {
      const address = MOVED_PAGES.get(name);
      if (address === undefined) next();
      else response.redirect(address);
      return;
    }
    const html = rendered.get(file) ?? renderPage(file, pages);
    rendered.set(file, html);
    sendHtml(response, html);
  });
  app.use('/guide/images', staticFiles(packagePath(FOLDER, 'images')));
}
