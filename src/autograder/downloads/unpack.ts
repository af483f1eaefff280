import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Entry, type FileEntry, isFile, leavesFolder, splitPath } from '../../platform/archive/entry';
import { ARCHIVE_SUFFIX, openArchive, TAR_SUFFIX } from '../../platform/archive/open';
import { plainCause } from '../../platform/cli/files';
import { requireWithinLimits } from '../copy-submission';

export interface Unpacked {
  readonly entries: Entry[];
  /** A sentence for each archive that stays unopened. */
  readonly problems: string[];
}

const MAX_DEPTH = 3;
/** An archive is held in memory while it is read. */
const MAX_ARCHIVE_MEGABYTES = 256;
const CLUTTER = /(^|\/)(__MACOSX|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)(\/|$)/;
const SOURCE = /\.(c|cc|cpp|cxx|cs|go|java|kt|[cm]?js|ts|py|r|rb|rs)$/i;
const DOCUMENT = /\.(pdf|docx?|odt|md|txt|png|jpe?g)$/i;
const OTHER_ARCHIVE = /\.(rar|7z|tar\.(bz2|xz|zst))$/i;

/**
 * Puts the contents of a student's archives in their place, without outer folders.
 * An archive or an outer folder for which `isNamed` holds is one that the command expects, and stays.
 */
export async function unpackArchives(
  handedIn: readonly Entry[],
  isNamed: (name: string) => boolean,
): Promise<Unpacked> {
  const problems: string[] = [];
  const total = { files: 0, bytes: 0 };

  const unpack = async (listed: readonly Entry[], depth: number): Promise<Entry[]> => {
    const all = listed.filter((entry) => !CLUTTER.test(entry.path));
    total.files += all.length;
    total.bytes += all.filter(isFile).reduce((sum, { size }) => sum + size, 0);
    requireWithinLimits(total.files, total.bytes);

    const own = depth === 0 ? all : withoutOuterFolders(all, isNamed);
    // Deeper inside an archive, another is a library or a backup.
    const mayOpen = (name: string): boolean => depth === 0 || (depth < MAX_DEPTH && !name.includes('/'));
    const openable = own
      .filter(isFile)
      .filter(
        (file) =>
          ARCHIVE_SUFFIX.test(file.path) && mayOpen(file.path) && !leavesFolder(file) && !isNamed(file.path),
      );
    // A tar beside sources is a skeleton, a draft or a library, and must not take the place of the answer.
    const hasSources = own.some((entry) => SOURCE.test(entry.path));
    const shut = openable.filter((file) => hasSources && TAR_SUFFIX.test(file.path));
    problems.push(...shut.map((file) => `${file.path} was not opened, as source files came with it.`));
    const archives = openable.filter((file) => !shut.includes(file));
    let entries = own;
    for (const archive of archives) {
      const inside = await listArchive(archive).catch((error: unknown) => {
        problems.push(`${archive.path} could not be opened: ${plainCause(error)}.`);
      });
      if (!inside) continue;
      const others = entries.filter((entry) => entry !== archive);
      entries = others.concat(
        placed(await unpack(inside, depth + 1), archive, others, archives.length === 1),
      );
    }
    return entries;
  };

  const entries = await unpack(handedIn, 0);
  for (const { path: name } of handedIn.filter(
    (entry) => OTHER_ARCHIVE.test(entry.path) && !isNamed(entry.path),
  )) {
    problems.push(`${name} was not opened, as only zip, tar and tar.gz archives are.`);
  }
  return { entries, problems };
}

/** Apart from documents, such as a report. */
export function holdsOnlyTars(entries: readonly Entry[]): boolean {
  const files = entries.filter(
    ({ kind, path: name }) => kind !== 'folder' && !CLUTTER.test(name) && !DOCUMENT.test(name),
  );
  return files.length > 0 && files.every((file) => TAR_SUFFIX.test(file.path));
}

async function listArchive({ size, open }: FileEntry): Promise<Entry[]> {
  if (size > MAX_ARCHIVE_MEGABYTES * 2 ** 20) {
    throw new Error(`it is larger than ${MAX_ARCHIVE_MEGABYTES} MB`);
  }
  const { entries } = await openArchive(await buffer(await open()), MAX_ARCHIVE_MEGABYTES);
  // One that needs a password says so here.
  (await entries.find(isFile)?.open())?.destroy();
  return entries;
}

function withoutOuterFolders(entries: Entry[], isNamed: (name: string) => boolean): Entry[] {
  const strays = entries.filter(leavesFolder);
  let inside = entries.filter((entry) => !leavesFolder(entry));
  for (let depth = 0; depth < MAX_DEPTH && inside.length > 0; depth++) {
    const [outer] = splitPath(inside[0].path);
    const contents = inside.filter((entry) => entry.kind !== 'folder' || entry.path !== outer);
    if (isNamed(`${outer}/`) || !contents.every((entry) => entry.path.startsWith(`${outer}/`))) break;
    inside = contents.map((entry) => ({ ...entry, path: splitPath(entry.path)[1] }));
  }
  return inside.concat(strays);
}

/** A lone archive's contents go beside it if they clash with nothing. Otherwise they get a folder with its name. */
function placed(contents: Entry[], archive: Entry, others: readonly Entry[], isAlone: boolean): Entry[] {
  const into = (folder: string): Entry[] =>
    contents.map((entry) =>
      leavesFolder(entry) ? entry : { ...entry, path: path.posix.join(folder, entry.path) },
    );
  const taken = new Set(others.map((entry) => entry.path));
  const beside = into(path.posix.dirname(archive.path));
  return isAlone && !beside.some((entry) => taken.has(entry.path)) ? beside : into(archive.path);
}
