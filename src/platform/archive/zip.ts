import { isUtf8 } from 'node:buffer';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import * as yauzl from 'yauzl';
import * as yazl from 'yazl';
import { messageOf } from '../errors';
import { formatCount } from '../limits';
import { type Archive, type Entry, MAX_ENTRIES, tidyPath } from './entry';

const UTF8_FLAG = 0x800;
const MODE = { type: 0o170000, link: 0o120000, permissions: 0o777 };

/** Left to itself, the library would refuse a whole archive for one entry's name. */
const OPTIONS: yauzl.Options = { autoClose: false, decodeStrings: false };

/** Lists a zip archive. Reading an entry fails if it is not of the size and checksum that the list gives. */
export async function openZip(source: string | Buffer): Promise<Archive> {
  const opening =
    typeof source === 'string'
      ? yauzl.openPromise(source, OPTIONS)
      : yauzl.fromBufferPromise(source, OPTIONS);
  const zip = await opening.catch((error: unknown) => {
    const isNoZip = messageOf(error).includes('central directory');
    throw isNoZip ? new Error('it is not a zip archive or a tar archive, or it was cut short') : error;
  });
  try {
    if (zip.entryCount > MAX_ENTRIES) throw new Error(`it holds more than ${formatCount(MAX_ENTRIES)} files`);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(toEntry(zip, entry));
    return { entries: entries.filter(({ path }) => path !== ''), close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw error;
  }
}

function toEntry(zip: yauzl.ZipFile, entry: yauzl.Entry): Entry {
  const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
  // macOS and Linux write UTF-8 without saying so. Any other name is in code page 437.
  const flags = isUtf8(fileNameRaw) ? UTF8_FLAG : generalPurposeBitFlag & ~UTF8_FLAG;
  const name = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  const path = tidyPath(name);
  const mode = entry.externalFileAttributes >>> 16;
  if (name.endsWith('/')) return { kind: 'folder', path };
  if ((mode & MODE.type) === MODE.link) return { kind: 'special', path };
  const open = (): Promise<Readable> => {
    if (entry.isEncrypted()) return Promise.reject(new Error('it needs a password'));
    return Promise.resolve(Readable.from(checkedContent(zip, entry)));
  };
  return { kind: 'file', path, size: entry.uncompressedSize, mode: mode & MODE.permissions, open };
}

async function* checkedContent(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  const chunks: AsyncIterable<Buffer> = await zip.openReadStreamPromise(entry);
  let checksum = 0;
  try {
    for await (const chunk of chunks) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw new Error(`it is damaged (${messageOf(error)})`, { cause: error });
  }
  if (checksum !== entry.crc32) throw new Error('it is damaged');
}

/** A text, or a function that opens a file's content when its turn comes. */
export type ZipContent = string | (() => Readable);

/** Makes a zip archive of files, given by their paths. */
export function writeZip(files: ReadonlyMap<string, ZipContent>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  const zipped = new PassThrough();
  const open = (content: ZipContent): Readable =>
    typeof content === 'string' ? Readable.from(Buffer.from(content)) : content();
  // Added as buffers, they would all be compressed at once, with a compressor's memory for each.
  for (const [path, content] of files) {
    zip.addReadStreamLazy(path, (give) =>
      give(
        null,
        open(content).on('error', (error) => zipped.destroy(error)),
      ),
    );
  }
  zip.end();
  return buffer(zip.outputStream.pipe(zipped));
}
