import { type Entry, splitPath } from '../../platform/archive/entry';
import { listFolder } from '../../platform/archive/folder';
import { listFiles } from '../copy-submission';

/** A file or folder at the top of a download, whether that is zipped or not. */
export interface Item {
  readonly entry: Entry;
  /** What lies directly in it. */
  readonly children: () => Promise<Item[]>;
  /** All that it holds, by paths within it. */
  readonly contents: () => Promise<Entry[]>;
  /** Where it is, if it is on the disk. */
  readonly location?: string;
}

export async function itemsInFolder(folder: Buffer): Promise<Item[]> {
  return (await listFolder(folder)).map(({ entry, location }) => ({
    entry,
    location: location.toString(),
    children: () => itemsInFolder(location),
    contents: () =>
      entry.kind === 'folder'
        ? listFiles(location)
        : Promise.reject(new Error('it is a link or a special file, and those are not followed')),
  }));
}

export function itemsInArchive(entries: readonly Entry[]): Item[] {
  const files: Entry[] = [];
  const folders = new Map<string, Entry[]>();
  for (const entry of entries) {
    const [first, rest] = splitPath(entry.path);
    if (rest === '' && entry.kind !== 'folder') {
      files.push(entry);
      continue;
    }
    const inside = folders.get(first) ?? [];
    if (rest !== '') inside.push({ ...entry, path: rest });
    folders.set(first, inside);
  }
  return [
    ...files.map((entry) => archiveItem(entry, [])),
    ...[...folders].map(([path, inside]) => archiveItem({ kind: 'folder', path }, inside)),
  ];
}

function archiveItem(entry: Entry, inside: Entry[]): Item {
  return {
    entry,
    children: () => Promise.resolve(itemsInArchive(inside)),
    contents: () => Promise.resolve(inside),
  };
}
