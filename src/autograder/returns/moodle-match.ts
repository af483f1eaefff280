import { cleanCell } from '../../platform/class-list/cells';
import type { Origin } from '../downloads/names';
import { isSameName } from '../downloads/same-name';
import { type GradebookStudent, type Match, noMatch } from './gradebook';

/** A row of Moodle's grading worksheet. */
export interface Participant extends GradebookStudent {
  /** Empty unless groups hand in. */
  readonly group: string;
  readonly hasNoSubmission: boolean;
}

const DEFAULT_GROUP = 'Moodle takes no feedback file for those who are in no group.';

/** A group's id may equal some participant's, so the name must agree. `anonym` stands for a hidden name. */
export function matchParticipant(
  students: readonly Participant[],
  { id, student }: Origin,
  anonym: string,
): Match {
  const found = students.find((one) => one.id === id);
  if (!found) {
    return { students: [], doubt: `No match: the worksheet has no participant ${id ?? `"${student}"`}.` };
  }
  if (isSameName(found.name, student) || isSameName(anonym, student)) return { students: [found] };
  return noMatch(
    `participant ${found.id} is ${found.name}, so "${student}" may be group work, or from another assignment`,
  );
}

/** Moodle names a group's folder after the group and its id, and takes the feedback back under that name. */
export function groupMatcher(
  students: readonly Participant[],
  download: readonly Origin[],
): (origin: Origin) => Match {
  const groups = [...new Set(students.map(({ group }) => group))];
  const membersOf = (group: string): Participant[] => students.filter((one) => one.group === group);
  const spellings = groups.map((group) => ({ group, names: folderNamesOf(group) }));

  return (origin) => {
    const name = cleanCell(origin.student);
    const named = spellings.filter(({ names }) => names.includes(name)).map(({ group }) => group);
    if (named.length === 0) return matchMember(students, origin, download);
    const active = named.filter((group) => !membersOf(group).every((one) => one.hasNoSubmission));
    if (named.length > 1 && active.length !== 1) {
      return noMatch(`"${name}" could be any of the groups ${named.map((one) => `"${one}"`).join(', ')}`);
    }
    const members = membersOf(active.at(0) ?? named[0]);
    if (origin.id === undefined) return { students: members, doubt: `${markFor(members)} ${DEFAULT_GROUP}` };
    return { students: members, doubt: named.length > 1 ? markFor(members) : undefined };
  };
}

/** Before Moodle 4.3, each member has a folder, which is named after the group, the member and the member's id. */
function matchMember(students: readonly Participant[], origin: Origin, download: readonly Origin[]): Match {
  const member = students.find(({ id }) => id === origin.id);
  const name = asFileName(origin.student);
  const prefixes = member ? ['', `${member.group}-`, `${escaped(member.group)}-`] : [];
  if (!member || !prefixes.some((prefix) => asFileName(prefix + member.name) === name)) {
    return noMatch(`the worksheet has no group "${origin.student}"`);
  }
  const sharesWork = ({ group, id, hasNoSubmission }: Participant): boolean =>
    group !== '' && group === member.group && !hasNoSubmission && !download.some((one) => one.id === id);
  const members = students.filter((one) => one === member || sharesWork(one));
  const feedbackPaths = members.map(
    (one) => `${asFileName(one.name)}_${one.id}_assignsubmission_file/feedback.txt`,
  );
  return { students: members, doubt: markFor(members), feedbackPaths };
}

function markFor(members: readonly Participant[]): string {
  return `Group work: the mark is for ${members.map(({ name }) => name).join(', ')}.`;
}

/** The library that writes Moodle's zip replaces two more characters that Windows forbids. */
function folderNamesOf(group: string): string[] {
  const name = asFileName(escaped(group));
  return [group, name, name.replace(/[*?]/g, '_')];
}

/** Moodle escapes a group's name as HTML before it makes a file's name of it, so "R & D" becomes "R amp; D". */
function escaped(name: string): string {
  return name
    .replace(/&(?!#?\w+;)/g, '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

function asFileName(name: string): string {
  return cleanCell(name.replaceAll('_', ' ').replace(/[&<>"`|':\\/]/g, ''));
}
