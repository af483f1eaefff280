// The files with which students test themselves.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { C_FLAGS, CPP_FLAGS } from '../../../autograder/c/build-folder';
import { isNativeFile, readCourse } from '../../../autograder/c/native/course';
import { ZERO_VARIABLES } from '../../../autograder/c/native/tools';
import { seedOf } from '../../../autograder/cases/launchers';
import { supportFiles } from '../../../autograder/cases/support';
import { isWithin, packagePath } from '../../../platform/paths';
import type { CheckPart } from '../checks/judge';
import { staffFiles, supportFolder } from '../checks/staff-files';
import type { Rules } from '../rules';

export const SCRIPT = 'run_tests.py';

/** Each file's name among the tests, and its asset. */
const SCRIPT_FILES = { [SCRIPT]: `exported-tests/${SCRIPT}`, 'README.txt': 'exported-tests/README.txt' };
/** What the check builds C and C++ with. The folder is hidden, so that no check takes it for a student's code. */
const C_SUPPORT = {
  '.support/gridref-native.c': 'native/gridref-native.c',
  '.support/gridref-lenient.h': 'c/gridref-lenient.h',
  '.support/gridref-visual-c.h': 'c/gridref-visual-c.h',
  '.support/conio.h': 'c/gridref-conio.h',
  '.support/windows.h': 'c/gridref-windows.h',
};
const FLAGS = {
  c: ['-x', 'c', ...C_FLAGS, '-fcommon', '-fgnu89-inline'],
  'c++': ['-x', 'c++', ...CPP_FLAGS, '-std=gnu++2a'],
  zero: [ZERO_VARIABLES],
};

/** By path, the script, the drivers with their headers, the support files, and the cases of `parts`. */
export async function testFiles(
  rules: Rules,
  parts: readonly CheckPart[],
): Promise<Map<string, string | Buffer>> {
  const drivers = await driverPaths(rules, parts);
  const mayBeC = parts.some(({ driver }) => driver === undefined || isNativeFile(driver));
  const assets = Object.entries({ ...SCRIPT_FILES, ...(mayBeC && C_SUPPORT) });
  const files = new Map<string, string | Buffer>();
  for (const [name, asset] of assets) files.set(name, await readFile(packagePath('assets', asset)));
  for (const [file, name] of drivers) files.set(name, await readFile(file));
  for (const file of await supportFiles({ support: supportFolder(rules) })) {
    files.set(`.support/given/${file.path}`, await buffer(await file.open()));
  }

  const sample = parts.map(({ id, driver, hasJudge, cases }) => ({
    id,
    driver: driver && drivers.get(driver),
    hasJudge,
    cases: cases.map(({ args, stdin, stdout }) => ({
      args,
      stdin,
      stdout: hasJudge ? undefined : stdout,
      clock: seedOf({ args, stdin }),
    })),
  }));
  const tests = { title: rules.module.title, flags: mayBeC ? FLAGS : undefined, parts: sample };
  return files.set('cases.json', `${JSON.stringify(tests, undefined, 1)}\n`);
}

/** By its path here, the path among the tests of each driver, and of each file that a build gives to one. */
async function driverPaths(rules: Rules, parts: readonly CheckPart[]): Promise<Map<string, string>> {
  const job = { staffFiles: staffFiles(rules), hasSolution: rules.module.solution !== undefined };
  const files: string[] = [];
  for (const driver of parts.flatMap((part) => part.driver ?? [])) {
    const included = isNativeFile(driver) ? (await readCourse({ ...job, driver })).driverFiles : [];
    files.push(driver, ...included.map((file) => path.join(driver, '..', file.path)));
  }
  let root = path.dirname(files.at(0) ?? '');
  while (!files.every((file) => isWithin(root, file))) root = path.dirname(root);
  return new Map(files.map((file) => [file, `drivers/${path.relative(root, file)}`]));
}
