import { text } from 'node:stream/consumers';
import { type Entry, isFile } from '../../platform/archive/entry';
import { isSameName } from './same-name';

export type Platform = 'Canvas' | 'Moodle';

/** Whose hand-in a platform says that a file belongs to. */
export interface Origin {
  readonly platform: Platform;
  /** A student's or a group's name, as the platform spells it in a file's name. */
  readonly student: string;
  /** Canvas's user id, or Moodle's participant or group id. Anonymous marking in Canvas gives none. */
  readonly id?: string;
  /** The file's name can also be read as that of another student in the gradebook, who has this id. */
  readonly otherId?: string;
  readonly isLate: boolean;
  /** It answers a question of a Canvas quiz. */
  readonly isQuiz?: boolean;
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

/** The name that the gradebook has for an id, if it has that id. */
export type NameOf = (id: string) => string | undefined;

const MOODLE =
  /^(?<key>(?<student>.*?)(?:_(?<id>\d+))?)_assignsubmission_(?<plugin>[a-z\d]+)(?:_(?<file>.*))?$/s;
/** Canvas writes doejane_4711_90210_main.c, with LATE before the user's id if late, or anon_aB3xZ_90210_main.c. */
const CANVAS_ANONYMOUS = /^(?<late>LATE_)?(?<key>anon_[A-Za-z\d]{5})_(?<rest>.+)$/s;
const CANVAS_REST = /^(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$/s;
/** A quiz's uploads are named as in doejane4711_question_555_9001_main.c. */
const CANVAS_QUIZ = /^(?<owner>.*?\d)_question_\d+_(?<rest>\d+_.+)$/s;
const UUID = /-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;
/** It stands before all of a name's extensions, as in api-1.test.js. */
const CANVAS_SUFFIX = new RegExp(
  String.raw`(?<=.)(?:${UUID.source}|-[1-9]\d?)(?=(\.[a-z][a-z\d]*)*(\.[^.]*)?$)`,
  'i',
);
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
 * takes the first number for the user's id, unless the gradebook prefers another reading.
 */
export function readCanvasName(name: string, nameOf: NameOf): DownloadName | undefined {
  const anonymous = groupsOf(CANVAS_ANONYMOUS, name);
  if (anonymous) {
    const { late, key = '', rest = '' } = anonymous;
    return withRest({ platform: 'Canvas', student: key, isLate: late !== undefined }, key, rest);
  }
  const { owner = '', rest = '' } = groupsOf(CANVAS_QUIZ, name) ?? {};
  const ofAssignment = assignmentReadings(name, owner.length || name.length);
  const ofQuiz = quizReadings(owner, rest);
  const isNamesake = ({ origin: { id = '', student } }: DownloadName): boolean => {
    const known = nameOf(id);
    return known ? isSameName(known, student) : false;
  };
  const readings = [...ofAssignment, ...ofQuiz];
  const known = ofAssignment.filter(({ origin }) => nameOf(origin.id ?? ''));
  const first = known.at(0) ?? readings.at(0);
  const otherId = known.at(1)?.origin.id;
  return readings.find(isNamesake) ?? (first && { ...first, origin: { ...first.origin, otherId } });
}

/** One for each number that may be the user's id, among those that start before `end`. */
function assignmentReadings(name: string, end: number): DownloadName[] {
  const numbers = [...name.matchAll(/_(\d+)(?=_)/g)].filter(({ index }) => index < end);
  return numbers.flatMap(({ 0: found, 1: id, index }) => {
    const before = name.slice(0, index);
    const student = before.replace(/_(LATE|late)$/, '');
    const origin: Origin = { platform: 'Canvas', student, id, isLate: student !== before };
    return withRest(origin, `${student}_${id}`, name.slice(index + found.length + 1)) ?? [];
  });
}

/** Nothing parts the name from the id, and a name may end in digits. The longest id comes first. */
function quizReadings(owner: string, rest: string): DownloadName[] {
  return [...owner.matchAll(/\d(?=\d*$)/g)].flatMap(({ index }) => {
    const [student, id] = [owner.slice(0, index), owner.slice(index)];
    const origin: Origin = { platform: 'Canvas', student, id, isLate: false, isQuiz: true };
    return withRest(origin, `${student}_${id}`, rest) ?? [];
  });
}

function withRest(origin: Origin, key: string, rest: string): DownloadName | undefined {
  const parts = groupsOf(CANVAS_REST, rest);
  return parts && { origin, key, file: parts.file, attachment: Number(parts.attachment ?? 0) };
}

function groupsOf(pattern: RegExp, text: string): Partial<Record<string, string>> | undefined {
  return pattern.exec(text)?.groups;
}

/**
 * Canvas turns a second upload of `game.h` into `game-1.h`, and puts a UUID in place of any number after 7. This turns
 * the name back. As `task-1.c` may be the real name, a file keeps it if the command or a file of the hand-in uses it,
 * or if it is one of a numbered series whose plain name nothing uses. `entries` has the newest first.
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
    const isSeries =
      !UUID.test(entry.path) && entries.some((other) => other !== entry && plainName(other) === plain);
    if (taken.has(plain) || isUsed(entry.path) || (isSeries && !isUsed(plain))) return entry;
    taken.add(plain);
    return { ...entry, path: plain };
  });
}
