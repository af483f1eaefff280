// The teacher's side of a build: the driver, and the headers that go with it.
import { readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { readUserFile } from '../../../platform/cli/files';
import { isWithin, realPaths } from '../../../platform/paths';
import { decodeText } from '../../../platform/text/decode';
import { BrokenDriver, type BuildJob } from '../../cases/program';
import { explainErrors } from '../errors';
import { baseName, MAIN } from '../find';
import { kindByName } from '../hand-in';
import { includesIn, maskSource, type Source, tidySource } from '../source';
import { namesIn } from './names';
import { compileAlone } from './tools';

export type CourseJob = Pick<BuildJob, 'driver' | 'staffFiles' | 'hasSolution'>;

export interface Course {
  /** The driver, if there is one, and then what it includes. Each path leads from the driver's folder. */
  readonly driverFiles: readonly Source[];
  /** The driver includes a file that only a hand-in has, so it cannot be compiled alone. */
  readonly needsHandIn: boolean;
  /** The headers that a hand-in may include without having them. */
  readonly headers: readonly Source[];
}

/** By their texts. A class is marked with the same few. */
const checkedDrivers = new Map<string, Promise<void>>();

export function isNativeFile(file: string): boolean {
  return kindByName(file) === 'c' || kindByName(file) === 'c++';
}

/** Reads only what holds none of the teacher's answer, as the student's code may include whatever is in a build. */
export async function readCourse(job: CourseJob): Promise<Course> {
  const { driver, staffFiles = [] } = job;
  const driverFiles = driver === undefined ? [] : await readDriver(driver, job);
  const folders = (driver === undefined ? staffFiles.filter(isNativeFile) : [driver]).map((file) =>
    path.dirname(file),
  );
  const headers = driverFiles.filter(({ kind }) => kind === 'header');
  for (const folder of new Set(folders)) {
    const entries = await readdir(folder, { withFileTypes: true });
    for (const { name } of entries.filter((entry) => !entry.isDirectory() && isHeader(entry.name))) {
      const header = await readSource(folder, name);
      if (!definesFunctions(header)) headers.push(header);
    }
  }
  const needsHandIn = driverFiles.some((file) =>
    includesIn(file).some(
      ({ isQuoted, spelling, name }) => isQuoted && !file.ownHeaders.has(spelling) && !isOfLibrary(name),
    ),
  );
  return { driverFiles, needsHandIn, headers };
}

/** Throws if `driver` is C or C++, and would fail with any hand-in. */
export async function requireDriverCompiles(job: CourseJob): Promise<void> {
  if (job.driver === undefined || !isNativeFile(job.driver)) return;
  const { driverFiles, needsHandIn } = await readCourse(job);
  if (!driverFiles.some(({ masked }) => MAIN.test(masked))) {
    throw new BrokenDriver(`The driver ${driverFiles[0].path} has no main function.`);
  }
  if (needsHandIn) return;
  const key = JSON.stringify([job.hasSolution, driverFiles.map((file) => [file.path, file.text])]);
  const checking = checkedDrivers.get(key) ?? requireCompiles(driverFiles, job);
  checkedDrivers.set(key, checking);
  await checking.catch((error: unknown) => {
    if (!(error instanceof BrokenDriver)) checkedDrivers.delete(key);
    throw error;
  });
}

async function requireCompiles(driverFiles: readonly Source[], { hasSolution }: CourseJob): Promise<void> {
  // With no solution to try it on, a driver's slip in a name would pass for a function that every student lacks.
  const { exitCode, stderr } = await compileAlone(driverFiles, { needsPrototypes: !hasSolution });
  if (exitCode === 0) return;
  throw new BrokenDriver(
    `The driver ${driverFiles[0].path} does not compile:\n${explainErrors(stderr, driverFiles)}`,
  );
}

async function readDriver(driver: string, { staffFiles = [], hasSolution }: CourseJob): Promise<Source[]> {
  const folder = path.dirname(driver);
  const realDriver = await realpath(driver).catch(() => driver);
  const secrets = staffFiles.filter((place) => !isWithin(place, realDriver));
  const mayUse = (file: Source, place: string): boolean =>
    !definesFunctions(file) ||
    // Where no solution is named, a file of code beside the driver may still be one.
    (!secrets.some((secret) => isWithin(secret, place)) && (file.kind === 'header' || hasSolution === true));

  const files = [await readSource(folder, path.basename(driver))];
  for (const [at, file] of files.entries()) {
    const ownHeaders = new Map<string, number>();
    for (const { name, spelling, isQuoted } of includesIn(file)) {
      const wanted = path.join(file.path, '..', name);
      const place = isQuoted || !isOfLibrary(name) ? realPaths([path.join(folder, wanted)]).at(0) : undefined;
      if (place === undefined) continue;
      const included = files.find((one) => one.path === wanted) ?? (await readSource(folder, wanted));
      if (!mayUse(included, place)) continue;
      if (!files.includes(included)) files.push(included);
      ownHeaders.set(spelling, files.indexOf(included));
    }
    files[at] = { ...file, ownHeaders };
  }
  return files;
}

async function readSource(folder: string, name: string): Promise<Source> {
  const text = tidySource(decodeText(await readUserFile(path.join(folder, name))));
  const kind = kindByName(name) ?? 'header';
  return { path: name, kind, written: text, text, masked: maskSource(text), ownHeaders: new Map() };
}

function definesFunctions(source: Source): boolean {
  return namesIn(source).some(({ kind }) => kind === 'function');
}

function isHeader(name: string): boolean {
  return kindByName(name) === 'header' && !name.startsWith('.');
}

/** Some people put quotes round <stdio.h>. */
function isOfLibrary(name: string): boolean {
  return /^(?:[^.]+|(?:string|time|math|std\w+|ctype|limits|assert)\.h)$/.test(baseName(name));
}
