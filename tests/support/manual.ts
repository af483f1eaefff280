import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './files';

/** The code blocks in one language under a heading of a teachers' page, with their dates always in the future. */
export function blocksOf(page: string, heading: string, language: string) {
  const section = readFileSync(path.join(ROOT, 'docs/teachers', page), 'utf8')
    .replaceAll('2027-', `${new Date().getFullYear() + 2}-`)
    .split(/^#+ /m)
    .find((text) => text.startsWith(heading));
  return [...section.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, block]) => block,
  );
}

/** The arguments of each `gridref` command under a heading. */
export function commandsOf(page: string, heading: string) {
  const lines = blocksOf(page, heading, 'sh').join('').trim().split('\n');
  return lines.map((line) => {
    const [program, ...args] = [...line.matchAll(/"(.*?)"|(\S+)/g)].map(([, quoted, bare]) => quoted ?? bare);
    if (program !== 'gridref') throw new Error(`Not a gridref command: ${line}`);
    return args;
  });
}
