import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { maskSource } from '../../../../autograder/c-source';
import { walkFolder } from '../../../../platform/archive/folder';
import { Refusal } from '../../../../platform/errors';
import { decodeText } from '../../../../platform/text/decode';
import { CourseFunction } from '../types';

export interface FoundSource {
  /** The file to mark, by its path in the submission. */
  readonly file: string;
  /** Other files, with other content, that might be the one. */
  readonly rivals: readonly string[];
}

interface Candidate {
  readonly file: string;
  readonly text: string;
  /** How many of the course's functions it defines. */
  readonly functions: number;
  /** The names of the files that it includes, without folders and in lower case. */
  readonly includes: readonly string[];
}

const FUNCTIONS = Object.values(CourseFunction);
const MAX_BYTES = 1024 * 1024;
const MAX_CANDIDATES = 50;
/** Editors' and compilers' copies of a source, and pages that only quote it. */
const NO_SOURCE = /(^|\/)(\.[^/]+|__MACOSX)\/|(^|\/)\._|(~|\.(bak|orig|swp|i|ii|html?))$/i;

/**
 * Finds the student's source by the functions that it defines. A file named `expected` is taken if it has any.
 * Otherwise the one with the most is, and then the name, the place and the length decide.
 */
export async function findSource(folder: string, expected: string): Promise<FoundSource | undefined> {
  const wanted = path.normalize(expected);
  const whole = wholePrograms(await candidatesIn(folder, wanted), wanted);
  const merits = ({ file, text, functions }: Candidate): number[] => [
    Number(file === wanted),
    functions,
    Number(path.basename(file).toLowerCase() === path.basename(wanted).toLowerCase()),
    Number(/\.c$/i.test(file)),
    -file.split('/').length,
    text.length,
  ];
  const ranked = whole.sort(
    (a, b) =>
      merits(b)
        .map((merit, at) => merit - merits(a)[at])
        .find(Boolean) ?? 0,
  );
  const best = ranked.at(0);
  return (
    best && {
      file: best.file,
      rivals: ranked.filter(({ text }) => text !== best.text).map(({ file }) => file),
    }
  );
}

async function candidatesIn(folder: string, wanted: string): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for await (const entry of walkFolder(folder)) {
    const isWanted = entry.path === wanted;
    if (entry.kind !== 'file' || entry.size > MAX_BYTES) continue;
    if (!isWanted && (NO_SOURCE.test(entry.path) || candidates.length >= MAX_CANDIDATES)) continue;
    const text = textOf(await readFile(path.join(folder, entry.path)));
    if (!isWanted && !FUNCTIONS.some((name) => text.includes(name))) continue;
    candidates.push({ file: entry.path, text, functions: functionsIn(text), includes: includesIn(text) });
  }
  return candidates;
}

function textOf(bytes: Buffer): string {
  try {
    return decodeText(bytes);
  } catch (error) {
    if (error instanceof Refusal) return '';
    throw error;
  }
}

/** It goes by their headings alone, so a file with a missing brace is still found. */
function functionsIn(text: string): number {
  const code = maskSource(text);
  return FUNCTIONS.filter((name) => new RegExp(`\\b${name}\\s*\\([^(){};]{0,500}\\)\\s*\\{`).test(code))
    .length;
}

function includesIn(text: string): string[] {
  const directives = text.matchAll(/^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*[/\\])?([^"\n/\\]+)"/gm);
  return Array.from(directives, ([, name]) => name.toLowerCase());
}

/** A file that another includes is a part of that one, and its functions count for that one. */
function wholePrograms(all: readonly Candidate[], wanted: string): Candidate[] {
  const isPartOf = (part: Candidate, whole: Candidate): boolean =>
    part !== whole && whole.includes.includes(path.basename(part.file).toLowerCase());
  return all
    .filter((one) => one.file === wanted || !all.some((other) => isPartOf(one, other)))
    .map((one) => {
      const parts = all.filter((other) => isPartOf(other, one));
      return { ...one, functions: parts.reduce((sum, part) => sum + part.functions, one.functions) };
    })
    .filter(({ functions }) => functions > 0);
}
