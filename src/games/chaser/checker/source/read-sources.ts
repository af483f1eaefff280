import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { maskSource, tidySource } from '../../../../autograder/c-source';
import { type Entry, type FileEntry, isFile, leavesFolder } from '../../../../platform/archive/entry';
import { listFolder, walkFolder } from '../../../../platform/archive/folder';
import { ARCHIVE_SUFFIX, openArchive } from '../../../../platform/archive/open';
import { plainCause } from '../../../../platform/cli/files';
import { decodeText } from '../../../../platform/text/decode';

export interface Source {
  /** Within the hand-in, with `/` between its parts. */
  readonly path: string;
  readonly kind: 'c' | 'c++' | 'header' | 'project';
  readonly text: string;
  /** The same, with comments and the contents of literals blanked. */
  readonly masked: string;
}

export interface Sources {
  readonly files: readonly Source[];
  /** The file that was named, if it was a source file. */
  readonly named?: Source;
  /** Each with the reason. */
  readonly leftOut: readonly string[];
}

const LIMITS = { fileMegabytes: 1, zipMegabytes: 100, files: 200, entries: 20_000, zipDepth: 2 };
const KINDS: readonly (readonly [Source['kind'], RegExp])[] = [
  ['c', /\.c(?:\.txt)?$/i],
  ['c++', /\.(?:cpp|cc|cxx|c\+\+|cppm|ccm|cxxm|ixx|mpp|mxx)(?:\.txt)?$/i],
  ['header', /\.(?:h|hpp|hh|hxx|inl|tpp)(?:\.txt)?$/i],
  ['project', /\.cbp$/i],
];
const NOT_THE_STUDENTS = /(?:^|\/)(?:\.[^/]|__MACOSX\/|CMakeFiles\/|node_modules\/)/;

/** The C and C++ in a folder or a zip, or in a file and the folder around it. Throws if it passes a limit. */
export async function readSources(place: string): Promise<Sources> {
  const reader = new Reader();
  const stats = await stat(place);
  const name = path.basename(place);
  if (stats.isDirectory()) {
    await reader.addAll(walkFolder(place), '', 0);
    return reader;
  }
  const open = (): ReturnType<FileEntry['open']> => Promise.resolve(createReadStream(place));
  const file: FileEntry = { kind: 'file', path: name, size: stats.size, mode: 0, open };
  if (ARCHIVE_SUFFIX.test(name)) {
    await reader.addZip(file, '', 0);
    return reader;
  }
  await reader.add(file, name, kindOf(name) ?? 'c++');
  const named = reader.files.at(0);
  // Only for a file that needs others does it matter what lies beside it.
  if (named && /^[ \t]*(?:#[ \t]*include[ \t]*"|import\s+(?!std\b)\w)/m.test(named.masked)) {
    const beside = (await listFolder(Buffer.from(path.dirname(place)))).map(({ entry }) => entry);
    await reader.addAll(
      beside.filter((entry) => entry.path !== name),
      '',
      LIMITS.zipDepth,
    );
  }
  return { files: reader.files, leftOut: reader.leftOut, named };
}

function kindOf(name: string): Source['kind'] | undefined {
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0];
}

class Reader {
  readonly files: Source[] = [];
  readonly leftOut: string[] = [];
  private entries = 0;
  private zipBytes = 0;

  async addAll(
    entries: AsyncIterable<Entry> | Iterable<Entry>,
    prefix: string,
    depth: number,
  ): Promise<void> {
    for await (const entry of entries) {
      if (++this.entries > LIMITS.entries) throw new Error(`it holds more than ${LIMITS.entries} files`);
      const name = prefix + entry.path;
      const kind = kindOf(name);
      if (leavesFolder(entry)) this.leftOut.push(`${name} (it would leave its folder)`);
      else if (!isFile(entry) || NOT_THE_STUDENTS.test(entry.path)) continue;
      else if (kind !== undefined) await this.add(entry, name, kind);
      else if (ARCHIVE_SUFFIX.test(name) && depth < LIMITS.zipDepth) {
        await this.addZip(entry, `${name.replace(ARCHIVE_SUFFIX, '')}/`, depth).catch((error: unknown) =>
          this.leaveOut(name, error),
        );
      }
      if (this.files.length > LIMITS.files) {
        throw new Error(`it holds more than ${LIMITS.files} source files`);
      }
    }
  }

  async addZip(file: FileEntry, prefix: string, depth: number): Promise<void> {
    if ((this.zipBytes += file.size) > LIMITS.zipMegabytes * 2 ** 20) {
      throw new Error(`it is larger than ${LIMITS.zipMegabytes} MB`);
    }
    const { entries } = await openArchive(await buffer(await file.open()), LIMITS.zipMegabytes);
    await this.addAll(entries, prefix, depth + 1);
  }

  async add(file: FileEntry, name: string, kind: Source['kind']): Promise<void> {
    // A zip that was handed in beside its own contents adds nothing.
    if (this.files.some((known) => known.path === name)) return;
    try {
      if (file.size > LIMITS.fileMegabytes * 2 ** 20) {
        throw new Error(`it is larger than ${LIMITS.fileMegabytes} MB`);
      }
      const text = tidySource(decodeText(await buffer(await file.open())));
      this.files.push({ path: name, kind, text, masked: maskSource(text) });
    } catch (error) {
      this.leaveOut(name, error);
    }
  }

  private leaveOut(name: string, error: unknown): void {
    this.leftOut.push(`${name} (${plainCause(error)})`);
  }
}
