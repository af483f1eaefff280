import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { type MarkingOptions, runMarking } from '../../../src/autograder/marking-command';
import type { Marker } from '../../../src/autograder/reports/result';
import { reportOf } from '../../../src/engine/report';
import { type Files, folderWith, zipOf } from '../../support/archives';
import { scratchDir } from '../../support/files';

export const readRows = (file: string): Record<string, string>[] =>
  parse(readFileSync(file), { columns: true, bom: true });

export const zipFileOf = (...args: Parameters<typeof zipOf>) =>
  path.join(folderWith({ 'submissions.zip': zipOf(...args) }), 'submissions.zip');

export const PACKINGS: [string, (files: Files) => string][] = [
  ['zipped', zipFileOf],
  ['unpacked', folderWith],
];

/** Gives a mark for each file, out of 3, and lists the files in its note. */
export const listFiles: Marker = async ({ cwd }) => {
  const names = readdirSync(cwd, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(path.join(cwd, name)).isFile()).sort();
  const score = Math.min(3, files.length);
  const part = { id: 'files', passed: score === 3, score, maxScore: 3, feedback: '' };
  return { title: 'Files', note: files.join(' '), report: reportOf([part]) };
};

/** Marks a class in this process. `args` stands for the command's arguments. */
export async function markClass(
  each: string,
  options: Partial<MarkingOptions> = {},
  args: string[] = [],
  mark = listFiles,
) {
  const out = path.join(scratchDir(), 'marks.csv');
  await runMarking({ format: 'text', each, out, sameUser: true, ...options }, mark, { args });
  return readRows(out);
}

/** Keeps standard error quiet, and gives what was written to it in the current test. */
export function captureRemarks() {
  let remarks = '';
  beforeEach(() => {
    remarks = '';
    jest.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((remarks += text)));
  });
  afterEach(() => jest.restoreAllMocks());
  return () => remarks;
}
