import { Services } from '../../app/services';
import { openDatabase, storeOn } from '../../app/store';
import type { WrittenAssignment } from '../../course/assignments/assignment';
import { QUICK, Vetting } from '../../course/assignments/prepare';
import type { PreparedAssignment } from '../../course/assignments/prepared';
import { readAssignment } from '../../course/assignments/read';
import { importLevels } from '../../games/boxed-in/levels/level-files';
import { readUserFile } from '../../platform/cli/files';
import { printError } from '../../platform/cli/terminal';
import { IN_MEMORY } from '../../platform/db/sqlite/open';
import { invalid } from '../../platform/errors';
import { DEFAULT_POLICY } from '../../play/policy';

/**
 * Reads and vets an assignment, and gives it one attempt and no dates. The level files go into a database
 * that is thrown away, so a client's server holds only the rooms that the tasks have copied.
 */
export async function prepareAssignment(
  file: string,
  levelFiles: readonly string[],
  timeLimitMs?: number,
): Promise<PreparedAssignment> {
  const { opensAt, closesAt, ...written } = readAssignment(await readUserFile(file));
  const services = await Services.open(storeOn(await openDatabase(IN_MEMORY)), DEFAULT_POLICY);
  try {
    const vetting = vet(services, { ...written, attempts: 1 }, levelFiles);
    return await (timeLimitMs === undefined ? vetting : within(timeLimitMs, vetting));
  } finally {
    await services.close();
  }
}

async function vet(
  services: Services,
  written: WrittenAssignment,
  levelFiles: readonly string[],
): Promise<PreparedAssignment> {
  await importLevels(services, written, levelFiles);
  const { assignment, warnings } = await new Vetting(services.collections, services.workers, QUICK).vet(
    written,
  );
  // The other warnings are about dates, which do not apply.
  for (const warning of warnings) if (warning.startsWith('Task')) printError(warning);
  return assignment;
}

/** A client that never got to run has not earned a zero, so running out of time here is the staff's to mend. */
function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const message = `all ${ms / 1000} s went on checking the assignment, before the client could start; allow more`;
    const timer = setTimeout(() => reject(invalid('--timeout', message)), ms);
    work.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
