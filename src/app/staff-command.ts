import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { printError } from '../platform/cli/terminal';
import { isPostgres } from '../platform/db/open';
import { IN_MEMORY } from '../platform/db/sqlite/open';
import { ErrorCode, invalid, Refusal } from '../platform/errors';
import type { Services } from './services';
import { addDbOption, dbOf } from './settings';
import { withServices } from './with-services';

export interface CourseFlags {
  readonly db?: string;
}

type Work<T> = (services: Services) => Promise<T>;

/** A command that works on a course's database. */
export function courseCommand(name: string, description: string): Command {
  return addDbOption(new Command(name).description(description));
}

export function onAssignment(name: string, description: string): Command {
  return courseCommand(name, description).argument('<assignment>', "the assignment's id");
}

/** For work that needs a course to be there already. */
export function inCourse<T>(flags: CourseFlags, work: Work<T>): Promise<T> {
  return withServices(flags, { mayCreate: false }, work);
}

/** For work that adds to a course. A new database is announced, as it may mean a wrong folder. */
export function addToCourse<T>(flags: CourseFlags, work: Work<T>): Promise<T> {
  const location = dbOf(flags);
  if (location === IN_MEMORY) {
    throw invalid('--db', `${IN_MEMORY} is lost when this command ends; name a file or a postgres:// URL`);
  }
  if (isMissing(location)) printError(`Making a new database at ${path.resolve(location)}.`);
  return withServices(flags, { mayCreate: true }, work);
}

/** For a dry run, which sees an empty course where there is none, and leaves no file behind. */
export function dryRunInCourse<T>(flags: CourseFlags, work: Work<T>): Promise<T> {
  return withServices(isMissing(dbOf(flags)) ? { db: IN_MEMORY } : flags, { mayCreate: true }, work);
}

function isMissing(location: string): boolean {
  return !isPostgres(location) && !existsSync(location);
}

/** Puts a file's name before any refusal of its contents. */
export function withFileName(file: string): (error: unknown) => never {
  return (error) => {
    const isAboutFile = error instanceof Refusal && error.code !== ErrorCode.Unavailable;
    throw isAboutFile ? new Refusal(error.code, `${file}: ${error.message}`) : error;
  };
}
