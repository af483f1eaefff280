import { text } from 'node:stream/consumers';
import { type Entry, isFile } from '../../platform/archive/entry';

export type Platform = 'Canvas' | 'Moodle';

/** Whose hand-in a platform says that a file belongs to. */
export interface Origin {
  readonly platform: Platform;
  /** A student's or a group's name, as the platform spells it in a file's name. */
  readonly student: string;
  /** Canvas's user id, or Moodle's participant or group id. Anonymous marking in Canvas gives none. */
  readonly id?: string;
  readonly isLate: boolean;
}

/** What the name of a file or folder at the top of a download says. */
export interface DownloadName {
  readonly origin: Origin;
  /** The same for everything that one student handed in, and different for namesakes. */
  readonly key: string;
  /** The name that the student gave the file. It is empty for a folder, and missing for a text or a link. */
  readonly file?: string;
  /** Canvas numbers files in the order of their upload. */
  readonly attachment?: number;
}

const MOODLE =
  /^(?<key>(?<student>.*?)(?:_(?<id>\d+))?)_assignsubmission_(?<plugin>[a-z\d]+)(?:_(?<file>.*))?$/s;
/** Canvas writes doejane_4711_90210_main.c, with LATE before the user's id if late, or anon_aB3xZ_90210_main.c. */
const CANVAS_ANONYMOUS = /^(?<late>LATE_)?(?<key>anon_[A-Za-z\d]{5})_(?<rest>.+)$/s;
const CANVAS_REST = /^(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$/s;
const CANVAS_SUFFIX = /(?<=.)-[1-9]\d?(?=(\.[^.]*)?$)/;
const MAX_BYTES_SEARCHED = 1024 * 1024;

/** Reads "Jane Doe_12345_assignsubmission_file". Before Moodle 4.1 a "_" follows, and without folders "_main.cpp". */
export function readMoodleName(name: string): DownloadName | undefined {
  const parts = groupsOf(MOODLE, name);
  if (!parts) return undefined;
  const { key = '', student = '', id, plugin, file = '' } = parts;
  const origin: Origin = { platform: 'Moodle', student, id, isLate: false };
  return { origin, key, file: plugin === 'file' ? file : undefined };
}

/**
 * Both `group_2_4711_90210_main.c` and `doe_4711_90210_2_main.c` can be read in two ways. As Canvas does, this
 * takes the first number for the user's id, unless `isUser` prefers a later one.
 */
export function readCanvasName(name: string, isUser: (id: string) => boolean): DownloadName | undefined {
  const anonymous = groupsOf(CANVAS_ANONYMOUS, name);
  if (anonymous) {
    const { late, key = '', rest = '' } = anonymous;
    return withRest({ platform: 'Canvas', student: key, isLate: late !== undefined }, key, rest);
  }
  const readings = [...name.matchAll(/_(\d+)(?=_)/g)].flatMap(({ 0: found, 1: id, index }) => {
    const before = name.slice(0, index);
    const student = before.replace(/_(LATE|late)$/, '');
    const origin: Origin = { platform: 'Canvas', student, id, isLate: student !== before };
    return withRest(origin, `${student}_${id}`, name.slice(index + found.length + 1)) ?? [];
  });
  return readings.find(({ origin }) => isUser(origin.id ?? '')) ?? readings.at(0);
}

function withRest(origin: Origin, key: string, rest: string): DownloadName | undefined {
  const parts = groupsOf(CANVAS_REST, rest);
  return parts && { origin, key, file: parts.file, attachment: Number(parts.attachment ?? 0) };
}

function groupsOf(pattern: RegExp, text: string): Partial<Record<string, string>> | undefined {
  return pattern.exec(text)?.groups;
}

/**
 * Canvas turns a second upload of `game.h` into `game-1.h`, and this turns it back. As `task-1.c` may be the real
 * name, a file keeps it if the command or a file of the hand-in uses it, or if it is one of a numbered series whose
 * plain name nothing uses. `entries` has the newest first.
 */
export async function withoutCanvasSuffixes(entries: readonly Entry[], command: string): Promise<Entry[]> {
  const plainName = ({ path }: Entry): string => path.replace(CANVAS_SUFFIX, '');
  if (entries.every((entry) => plainName(entry) === entry.path)) return [...entries];

  const texts = [command];
  for (const file of entries.filter(isFile)) {
    if (file.size <= MAX_BYTES_SEARCHED) texts.push(await text(await file.open()));
  }
  const isUsed = (name: string): boolean => texts.some((one) => one.includes(name));
  const taken = new Set(entries.map(({ path }) => path));
  return entries.map((entry) => {
    const plain = plainName(entry);
    const isSeries = entries.some((other) => other !== entry && plainName(other) === plain);
    if (taken.has(plain) || isUsed(entry.path) || (isSeries && !isUsed(plain))) return entry;
    taken.add(plain);
    return { ...entry, path: plain };
  });
}
