import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { crc32, deflateRawSync } from 'node:zlib';
import { isFile } from '../../src/platform/archive/entry';
import { openZip } from '../../src/platform/archive/zip';
import { scratchDir } from './files';

export type Files = Record<string, string | Buffer>;

interface Oddities {
  /** Turns a name into its bytes. */
  encode?: (name: string) => Buffer;
  /** What the list claims, whatever the truth. */
  size?: number;
  checksum?: number;
  flags?: number;
  mode?: number;
}

/** A zip archive, written out by hand because a library would refuse the names and faults that tests need. */
export function zipOf(
  files: Files,
  { encode = Buffer.from, size, checksum, flags = 0, mode = 0 }: Oddities = {},
) {
  const fields = (...values: [bytes: number, value: number][]) =>
    Buffer.concat(
      values.map(([bytes, value]) => {
        const field = Buffer.alloc(bytes);
        field.writeUIntLE(value, 0, bytes);
        return field;
      }),
    );
  const bodies: Buffer[] = [];
  const list: Buffer[] = [];
  let offset = 0;
  for (const [spelling, content] of Object.entries(files)) {
    const [name, data] = [encode(spelling), Buffer.from(content)];
    const packed = deflateRawSync(data);
    const shared = Buffer.concat([
      fields([2, 20], [2, flags], [2, 8], [4, 0], [4, checksum ?? crc32(data)]),
      fields([4, packed.length], [4, size ?? data.length], [2, name.length], [2, 0]),
    ]);
    list.push(
      fields([4, 0x02014b50], [2, 0x314]),
      shared,
      fields([6, 0], [4, mode * 0x10000], [4, offset]),
      name,
    );
    bodies.push(Buffer.concat([fields([4, 0x04034b50]), shared, name, packed]));
    offset += bodies.at(-1).length;
  }
  const [count, directory] = [bodies.length, Buffer.concat(list)];
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, count],
    [2, count],
    [4, directory.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...bodies, directory, end]);
}

/** A new folder with these files. */
export function folderWith(files: Files, encoding: BufferEncoding = 'utf8') {
  const dir = scratchDir();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(Buffer.from(path.dirname(path.join(dir, name)), encoding), { recursive: true });
    writeFileSync(Buffer.from(path.join(dir, name), encoding), content);
  }
  return dir;
}

/** What the system's tar makes of a folder. `args` come before the name `.`, which stands for all of it. */
export function tarOf(files: Files | string, ...args: string[]) {
  const cwd = typeof files === 'string' ? files : folderWith(files);
  return execFileSync('tar', ['-cf', '-', ...args, '.'], { cwd, maxBuffer: Infinity });
}

export async function readZip(file: string) {
  const files: Record<string, string> = {};
  for (const entry of (await openZip(readFileSync(file))).entries.filter(isFile)) {
    files[entry.path] = await text(await entry.open());
  }
  return files;
}
