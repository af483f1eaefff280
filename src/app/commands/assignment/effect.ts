import { Option } from 'commander';
import type { ChangeEffect, ExportedGrade } from '../../../course/assignments/wire';
import { counted, localTime, print, printError, printTable } from '../../../platform/cli/terminal';
import { formatCount } from '../../../platform/limits';

/** A time as the server writes it. */
const UTC_TIME = /\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g;

export function dryRunOption(): Option {
  return new Option('--dry-run', 'say which grades would move, and store nothing');
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) {
    printError(`Warning: ${warning.replace(UTC_TIME, (time) => localTime(time))}`);
  }
}

export function printEffect(
  { gradesMoved, attemptsEnded, grades, warnings }: ChangeEffect,
  dryRun = false,
): void {
  printWarnings(warnings);
  const moved = counted(gradesMoved, 'grade');
  const ended = attemptsEnded > 0 && counted(attemptsEnded, 'open attempt');
  print(
    dryRun
      ? `That would move ${moved}${ended ? `, and end ${ended}` : ''}. Nothing was stored.`
      : `That moved ${moved}${ended ? `, and ended ${ended}` : ''}.`,
  );
  if (grades.length === 0) return;
  print('');
  printTable(
    ['name', 'assignment', 'before', 'after'],
    grades.map(({ name, assignmentId, before, after }) => [
      name,
      assignmentId,
      describe(before),
      describe(after),
    ]),
  );
  if (gradesMoved > grades.length) print(`${formatCount(gradesMoved - grades.length)} more are not listed.`);
}

function describe({ score, maxScore, excused }: ExportedGrade): string {
  if (excused) return 'excused';
  return score === null ? 'no mark' : `${score} of ${maxScore}`;
}
