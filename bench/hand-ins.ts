// Marks a Canvas download of Boxed In hand-ins in the sandbox, and watches gridref's memory as it goes.
// It marks two at a time, and checks the gradebook that comes back. Usage: npx tsx bench/hand-ins.ts [COUNT]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { writeZip } from '../dist/platform/archive/zip';
import { PEAK_HEADINGS, watchCommand } from './support/command';
import { print } from './support/figures';
import { main } from './support/main';

const COUNT = Number(process.argv[2] ?? 200);
const COMMAND = 'check boxed-in --each class.zip --sandbox --jobs 2 --gradebook grades.csv --return returned';

function read(name: string): string {
  return readFileSync(path.join(__dirname, '../tests/e2e/check-boxed-in/programs', name), 'utf8');
}

const PROGRAMS = [
  { source: read('plain.c'), score: 100 },
  { source: read('visual-studio.c'), score: 100 },
  { source: read('own-way.c'), score: 100 },
  { source: read('plain.c').replace('return covered;', 'return 1;'), score: 90 },
];

async function measure(cwd: string): Promise<void> {
  const students = Array.from({ length: COUNT }, (_, at) => ({
    id: at + 1,
    ...PROGRAMS[at % PROGRAMS.length],
  }));
  const files = new Map(
    students.map(({ id, source }) => [`sample_${id}_${id}_project2.c`, `${source}// ${id}\n`]),
  );
  writeFileSync(path.join(cwd, 'class.zip'), await writeZip(files));
  const sheet = (rows: string[]): string =>
    ['Student,ID,SIS User ID,SIS Login ID,Section,Project (1)', 'Points Possible,,,,,100', ...rows, ''].join(
      '\n',
    );
  writeFileSync(path.join(cwd, 'grades.csv'), sheet(students.map(({ id }) => `Sample,${id},,,,`)));

  const { seconds, cpuSeconds, peaks } = await watchCommand(COMMAND.split(' '), cwd);
  const expected = sheet(students.map(({ id, score }) => `Sample,${id},,,,${score}`));
  if (readFileSync(path.join(cwd, 'returned/gradebook.csv'), 'utf8') !== expected) {
    throw new Error('The marks are wrong.');
  }
  print(
    ['hand-ins', 'seconds', 'seconds each', 'CPU seconds each', ...PEAK_HEADINGS],
    [[COUNT, seconds, seconds / COUNT, cpuSeconds / COUNT, ...peaks]],
  );
}

main(async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
  await measure(folder).finally(() => rmSync(folder, { recursive: true }));
});
