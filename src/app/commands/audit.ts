import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import type { AuditRecord } from '../../course/audit/store';
import { presentAuditEntry } from '../../course/audit/wire';
import { courseCommand, type CourseFlags } from '../../course/command';
import { counted, localTime, print } from '../../platform/cli/terminal';
import { everyItem } from '../../platform/paging';
import { inCourse } from './open-course';
import { findAnyone, WAYS_TO_NAME } from './people/arguments';

interface AuditFlags extends CourseFlags {
  readonly person?: string;
  readonly json?: boolean;
}

export function auditCommand(): Command {
  return courseCommand('audit', 'List each change that staff, tutors and commands have made, oldest first.')
    .option('--person <person>', `only the changes about one person: ${WAYS_TO_NAME}`)
    .option('--json', 'print the entries as the API gives them')
    .action(list);
}

async function list(flags: AuditFlags): Promise<void> {
  const entries = await inCourse(flags, async ({ people, store }) => {
    const person = flags.person === undefined ? undefined : await findAnyone(people, flags.person);
    return everyItem((page) => store.audit.list({ personId: person?.id }, page));
  });
  if (flags.json) {
    print(JSON.stringify(entries.map(presentAuditEntry), null, 2));
    return;
  }
  for (const entry of entries) {
    const { at, actor, actorName, action, subject, personName } = entry;
    print(
      `${localTime(at)}  ${actorName ?? actor}  ${action}  ${subject}${personName ? ` (${personName})` : ''}`,
    );
    for (const line of differences(entry)) print(`  ${line}`);
  }
  print(`${counted(entries.length, 'change')}.`);
}

function differences({ before, after }: AuditRecord): string[] {
  const show = (value: unknown): string => JSON.stringify(value ?? null);
  return Object.keys({ ...before, ...after }).flatMap((field) => {
    const [was, is] = [before?.[field] ?? null, after?.[field] ?? null];
    if (isDeepStrictEqual(was, is)) return [];
    return [`${field}: ${before && after ? `${show(was)} -> ${show(is)}` : show(was ?? is)}`];
  });
}
