import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { maskSource, tidySource } from '../../../../autograder/c-source';
import { ErrorCode, Refusal } from '../../../../platform/errors';
import { decodeText } from '../../../../platform/text/decode';

export interface Include {
  /** Where its name stands in the source, with the quotes or angle brackets. */
  readonly start: number;
  readonly end: number;
  readonly name: string;
  readonly isQuoted: boolean;
  /** Which of the student's own files it is, if any. */
  readonly file?: number;
}

export interface SourceFile {
  readonly name: string;
  /** As the student wrote it, for messages. */
  readonly written: string;
  readonly text: string;
  readonly masked: string;
  readonly includes: readonly Include[];
}

const MAX_BYTES = 1024 * 1024;
const MAX_FILES = 20;
const MAX_INCLUDES = 200;

/** The student's file, and then the files of their own that it includes. Refuses what is not C source. */
export async function readSources(file: string, bytes: Uint8Array): Promise<SourceFile[]> {
  const root = await realpath(path.dirname(file));
  const paths = [path.join(root, path.basename(file))];
  const sources: SourceFile[] = [];
  for (const [index, current] of paths.entries()) {
    const name = path.relative(root, current);
    const text = decodeSource(name, index === 0 ? bytes : await readFile(current));
    const masked = maskSource(text);
    const includes: Include[] = [];
    for (const include of includesIn(text, masked).slice(0, MAX_INCLUDES)) {
      const own = include.isQuoted ? await fileWithin(root, path.dirname(current), include.name) : undefined;
      if (own !== undefined && !paths.includes(own)) paths.push(own);
      includes.push({ ...include, file: own === undefined ? undefined : paths.indexOf(own) });
    }
    if (paths.length > MAX_FILES) {
      throw unusable(name, `It includes more than ${MAX_FILES} files of its own.`);
    }
    sources.push({ name, written: text, text, masked, includes });
  }
  return sources;
}

function unusable(name: string, reason: string): Refusal {
  return new Refusal(ErrorCode.InvalidInput, `${name} cannot be compiled. ${reason}`);
}

function decodeSource(name: string, bytes: Uint8Array): string {
  if (bytes.length > MAX_BYTES) throw unusable(name, 'It is larger than 1 MB.');
  try {
    return tidySource(decodeText(bytes));
  } catch (error) {
    throw error instanceof Refusal ? unusable(name, error.message) : error;
  }
}

function includesIn(text: string, masked: string): Include[] {
  return [...masked.matchAll(/^[ \t]*#[ \t]*include[ \t]*(?=["<])/gm)].flatMap((directive) => {
    const start = directive.index + directive[0].length;
    const spelling = /^(?:"[^"\n]*"|<[^>\n]*>)/.exec(text.slice(start, start + 300))?.[0];
    if (spelling === undefined) return [];
    const name = spelling.slice(1, -1).replaceAll('\\', '/');
    return { start, end: start + spelling.length, name, isQuoted: spelling.startsWith('"') };
  });
}

/** Windows and macOS find cells.h as Cells.h. The exact spelling comes first. */
async function inAnyCase(folder: string, name: string): Promise<string> {
  let found = path.isAbsolute(name) ? path.sep : folder;
  for (const step of name.split('/')) {
    const entries = (await readdir(found).catch(() => [])).sort();
    const alike = entries.filter((entry) => entry.toLowerCase() === step.toLowerCase());
    found = path.join(found, alike.includes(step) ? step : (alike.at(0) ?? step));
  }
  return found;
}

/** gridref may read more than the student may, so neither `..` nor a link leads out of their folder. */
async function fileWithin(root: string, folder: string, name: string): Promise<string | undefined> {
  try {
    const file = await realpath(await inAnyCase(folder, name));
    const stats = await stat(file);
    return file.startsWith(path.join(root, path.sep)) && stats.isFile() && stats.size <= MAX_BYTES
      ? file
      : undefined;
  } catch {
    return undefined;
  }
}
