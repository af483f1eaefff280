// What the commands that work on a course's database share. app/ opens the database for them.
import { Command, Option } from 'commander';
import { ErrorCode, Refusal } from '../platform/errors';
import { addGameOption } from '../play/commands/game-option';

export const DEFAULT_DB = 'data/gridref.db';

export interface CourseFlags {
  readonly db?: string;
}

export function addDbOption(command: Command): Command {
  const help = `a file, :memory: or a postgres:// URL (default: $GRIDREF_DB, or ${DEFAULT_DB})`;
  return addGameOption(command.addOption(new Option('--db <location>', help)));
}

export function courseCommand(name: string, description: string): Command {
  return addDbOption(new Command(name).description(description));
}

export function onAssignment(name: string, description: string): Command {
  return courseCommand(name, description).argument('<assignment>', "the assignment's id");
}

/** Puts a file's name before any refusal of its contents. */
export function withFileName(file: string): (error: unknown) => never {
  return (error) => {
    const isAboutFile = error instanceof Refusal && error.code !== ErrorCode.Unavailable;
    throw isAboutFile ? new Refusal(error.code, `${file}: ${error.message}`) : error;
  };
}
