import path from 'node:path';
import { type Command, Option } from 'commander';
import type { Services } from '../../../app/services';
import { type CourseFlags, inCourse, onAssignment } from '../../../app/staff-command';
import { roundMarks } from '../../../engine/report';
import { COMMAND } from '../../../platform/caller';
import { writeResult } from '../../../platform/cli/files';
import { counted } from '../../../platform/cli/format';
import { printError, table } from '../../../platform/cli/terminal';
import { AssignmentStatus, termsOf } from '../../assignments/terms';
import { maxScoreOf } from '../../attempts/marks';
import type { Gradebook } from '../service';
import { GradesFormat, presentGrade } from '../wire';

type Format = GradesFormat | 'text';

interface GradesFlags extends CourseFlags {
  readonly format?: Format;
  readonly out?: string;
}

const BY_ENDING: Readonly<Partial<Record<string, Format>>> = {
  '.csv': GradesFormat.Csv,
  '.json': GradesFormat.Json,
};

export function gradesCommand(): Command {
  const format = new Option('--format <format>', "(default: text, or from --out's ending, .csv or .json)");
  return onAssignment('grades', "Show or export every student's grade for an assignment.")
    .addOption(format.choices(['text', ...Object.values(GradesFormat)]))
    .option('--out <file>', 'write to this file instead of standard output')
    .action((id: string, flags: GradesFlags) =>
      inCourse(flags, (services) => exportGrades(services, id, flags)),
    );
}

async function exportGrades(services: Services, id: string, flags: GradesFlags): Promise<void> {
  const { out, format = BY_ENDING[path.extname(out ?? '').toLowerCase()] ?? 'text' } = flags;
  const book = await services.grades.gradebook(COMMAND, id);
  if (format === 'text') await writeResult(asText(book), out);
  else if (format === GradesFormat.Json) await writeResult(asJson(book), out);
  else await writeResult(await services.grades.file(COMMAND, id, format), out);

  if (out !== undefined) {
    printError(`Wrote the grades of ${counted(book.grades.length, 'student')} to ${out}.`);
  }
  for (const { student } of book.grades.filter(({ unscored }) => unscored > 0)) {
    printError(
      `Warning: the grade of ${student.name} leaves out an attempt that cannot be scored. See gridref assignment review.`,
    );
  }
  const extensions = await services.assignments.extensions(COMMAND, id);
  const extended = extensions.filter(
    (each) => termsOf(book.assignment, each).status === AssignmentStatus.Open,
  );
  const isOpen = termsOf(book.assignment).status === AssignmentStatus.Open;
  if (isOpen || extended.length > 0) {
    const whom = isOpen ? '' : ` for ${counted(extended.length, 'student')} with an extension`;
    printError(`"${id}" is still open${whom}, so grades may change.`);
  }
}

function asJson({ assignment, grades }: Gradebook): string {
  const list = grades.map((grade) => presentGrade(assignment, grade));
  return `${JSON.stringify(list, null, 2)}\n`;
}

function asText({ assignment, grades }: Gradebook): string {
  const rows = grades.map(({ student, score, attempts, taskScores }) => [
    student.name,
    student.studentNumber ?? student.email ?? '',
    attempts,
    ...[...taskScores, score].map((marks) => marks ?? '-'),
  ]);
  const header = ['name', 'number or email', 'attempts', ...assignment.tasks.map(({ id }) => id), 'score'];
  const scores = grades.flatMap(({ score }) => score ?? []);
  const total = scores.reduce((sum, score) => sum + score, 0);
  const mean = scores.length > 0 ? `; the mean is ${roundMarks(total / scores.length)}` : '';
  const graded = `${scores.length} of ${counted(grades.length, 'student')} graded`;
  return `${table(header, rows)}\n${assignment.title}, out of ${maxScoreOf(assignment)}: ${graded}${mean}.\n`;
}
