import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { seconds, wholeNumber } from '../platform/cli/options';
import { invalid } from '../platform/errors';
import { addConfinementOptions, type ConfinementOptions, confinementFor } from './confinement-options';
import { openDestination } from './destination';
import { markEach } from './each';
import type { Marker } from './reports/marked';
import { REPORT_FORMATS, type ReportFormat, writeReport } from './reports/write-report';

export interface MarkingOptions extends ConfinementOptions {
  readonly format: ReportFormat;
  readonly out?: string;
  readonly timeout?: number;
  readonly each?: string;
  readonly sameUser?: boolean;
  readonly jobs?: number;
}

/** Each leaves time to write the report before its platform gives up on the run. */
const DEFAULT_SECONDS = 540;
const QUICK_PLATFORM_SECONDS = 20;
const QUICK_PLATFORMS: readonly ReportFormat[] = ['prairielearn', 'coderunner'];
const MAX_SECONDS = 24 * 60 * 60;
const MAX_JOBS = 256;

/** Adds the options that every marking command takes. */
export function addMarkingOptions(command: Command): Command {
  const timeoutDefaults = `${DEFAULT_SECONDS}; ${QUICK_PLATFORM_SECONDS} for ${QUICK_PLATFORMS.join(' and ')}`;
  return addConfinementOptions(command)
    .addOption(new Option('--format <format>', "the report's format").choices(REPORT_FORMATS).default('text'))
    .option('--out <file>', 'write the report here, not to standard output')
    .option(
      '--timeout <seconds>',
      `time limit for one program (default: ${timeoutDefaults})`,
      seconds(MAX_SECONDS),
    )
    .addOption(
      new Option('--each <dir>', 'mark each subfolder as a submission, into one CSV').conflicts('format'),
    )
    .addOption(new Option('--same-user', 'let --each run the submissions as you').conflicts('user'))
    .option('--jobs <count>', 'submissions to mark at once (default: one a CPU)', wholeNumber(1, MAX_JOBS));
}

/** Marks the program in the current folder, or each submission, and writes the result. A sandbox hides `staffFiles`. */
export async function runMarking(
  options: MarkingOptions,
  mark: Marker,
  staffFiles: readonly string[] = [],
): Promise<void> {
  const { format, each, jobs = availableParallelism() } = options;
  checkEachOptions(options);
  const timeout =
    options.timeout ?? (QUICK_PLATFORMS.includes(format) ? QUICK_PLATFORM_SECONDS : DEFAULT_SECONDS);
  const hidden = [...staffFiles, each, options.out].filter((file) => file !== undefined);
  const settings = {
    confinement: await confinementFor(options, timeout, hidden),
    timeLimitMs: timeout * 1000,
  };
  const write = await openDestination(options.out);
  if (each !== undefined) return write(await markEach(each, jobs, settings, mark));

  const startedAt = performance.now();
  const marked = await mark({ ...settings, cwd: process.cwd() });
  return write(writeReport(format, marked, (performance.now() - startedAt) / 1000));
}

function checkEachOptions({ each, user, sandbox, sameUser, jobs }: MarkingOptions): void {
  if (each === undefined && jobs !== undefined) throw invalid('--jobs', 'goes only with --each');
  if (each !== undefined && user === undefined && !sandbox && !sameUser) {
    throw invalid(
      '--each',
      "runs students' code, which could read or change your files. Add --sandbox to isolate it, --user NAME to run it as another user, or --same-user to accept that",
    );
  }
}
