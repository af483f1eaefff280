import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { lstat, readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import type { Entry } from './entry';

/** An entry on the disk, whose real path is kept as bytes because it need not be UTF-8. */
export interface Found {
  readonly entry: Entry;
  readonly location: Buffer;
}

const SLASH = Buffer.from('/');

/** What lies directly in a folder. Links are kept only if they finally lead somewhere inside `root`. */
export async function listFolder(folder: Buffer, root?: Buffer): Promise<Found[]> {
  const names = await readdir(folder, { encoding: 'buffer' });
  const found: Found[] = [];
  for (const name of names.sort((a, b) => a.compare(b))) {
    const location = Buffer.concat([folder, SLASH, name]);
    found.push({ location, entry: await describe(location, nameOf(name), root) });
  }
  return found;
}

/** Everything in a folder at any depth, each folder before its contents. No link is followed. `passOver` holds real paths. */
export async function* walkFolder(
  folder: string | Buffer,
  passOver: readonly string[] = [],
): AsyncGenerator<Entry> {
  const root = await realpath(folder, { encoding: 'buffer' });
  const folders: { location: Buffer; prefix: string }[] = [{ location: root, prefix: '' }];
  for (const { location: current, prefix } of folders) {
    for (const { entry, location } of await listFolder(current, root)) {
      if (passOver.includes(location.toString())) continue;
      if (entry.kind === 'folder') folders.push({ location, prefix: `${prefix}${entry.path}/` });
      yield { ...entry, path: prefix + entry.path };
    }
  }
}

async function describe(location: Buffer, name: string, root?: Buffer): Promise<Entry> {
  const stats = await lstat(location);
  if (stats.isDirectory()) return { kind: 'folder', path: name };
  if (stats.isFile()) {
    const open = (): Promise<Readable> => Promise.resolve(createReadStream(location));
    return { kind: 'file', path: name, size: stats.size, mode: stats.mode & 0o777, open };
  }
  if (!stats.isSymbolicLink()) return { kind: 'special', path: name };
  const target = root && (await targetWithin(root, location));
  return target === undefined ? { kind: 'special', path: name } : { kind: 'link', path: name, target };
}

/** Where a link finally leads, relative to the link, if that is inside `root`. */
async function targetWithin(root: Buffer, link: Buffer): Promise<string | undefined> {
  const target = await realpath(link, { encoding: 'latin1' }).catch(() => '');
  if (!`${target}/`.startsWith(`${root.toString('latin1')}/`)) return undefined;
  const parts = path.relative(path.dirname(link.toString('latin1')), target).split('/');
  return parts.map((part) => nameOf(Buffer.from(part, 'latin1'))).join('/') || '.';
}

/** A name that is not UTF-8 keeps a character for each byte, so that it stays unlike its neighbours. */
function nameOf(name: Buffer): string {
  return name.toString(isUtf8(name) ? 'utf8' : 'latin1');
}
