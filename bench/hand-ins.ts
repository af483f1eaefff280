// Marks a Canvas download of Boxed In hand-ins in the sandbox, and watches gridref's memory as it goes.
// It marks two at a time, and checks the gradebook that comes back. Usage: npx tsx bench/hand-ins.ts [COUNT]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { writeZip } from '../dist/platform/archive/zip';
import { print } from './support/figures';
import { main } from './support/main';

const COUNT = Number(process.argv[2] ?? 200);
const QUARTERS = [0, 1, 2, 3];
const TICKS_PER_SECOND = 100;
const CLI = path.join(__dirname, '../dist/app/main.js');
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

function residentMegabytes(pid = 0): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
}

/** Of all the processes that this one has waited for, with those that they waited for. */
function childrenCpuSeconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / TICKS_PER_SECOND;
}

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

  const [startedAt, cpuAtStart] = [performance.now(), childrenCpuSeconds()];
  const child = spawn(process.execPath, [CLI, ...COMMAND.split(' ')], { cwd, stdio: 'ignore' });
  const samples: number[] = [];
  const timer = setInterval(() => samples.push(residentMegabytes(child.pid)), 100);
  await once(child, 'exit');
  clearInterval(timer);
  const seconds = (performance.now() - startedAt) / 1000;
  const cpuSeconds = childrenCpuSeconds() - cpuAtStart;

  const expected = sheet(students.map(({ id, score }) => `Sample,${id},,,,${score}`));
  if (readFileSync(path.join(cwd, 'returned/gradebook.csv'), 'utf8') !== expected) {
    throw new Error('The marks are wrong.');
  }
  const peaks = QUARTERS.map((at) =>
    Math.max(...samples.slice((at * samples.length) / 4, ((at + 1) * samples.length) / 4)),
  );
  print(
    [
      'hand-ins',
      'seconds',
      'seconds each',
      'CPU seconds each',
      ...QUARTERS.map((at) => `peak MB, quarter ${at + 1}`),
    ],
    [[COUNT, seconds, seconds / COUNT, cpuSeconds / COUNT, ...peaks]],
  );
}

main(async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
  await measure(folder).finally(() => rmSync(folder, { recursive: true }));
});
