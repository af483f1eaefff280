import { existsSync } from 'node:fs';
import path from 'node:path';
import { invalid } from '../platform/errors';
import type { MarkingContext } from './reports/result';

/** Refuses a `--source` that can lead to no hand-in. `each` is the value of `--each`. */
export function checkSourceOption(source: string, each: string | undefined): void {
  if (each === undefined) {
    if (!existsSync(source)) throw invalid('--source', `there is no ${source}`);
  } else if (path.isAbsolute(source) || path.normalize(source).split(path.sep)[0] === '..') {
    throw invalid('--source', 'with --each, give its path inside each hand-in, such as . for all of it');
  }
}

/** In a hand-in that has nothing of that name, the source is looked for everywhere. */
export function placeOf(source: string, { cwd, submission }: MarkingContext): string {
  const place = path.resolve(cwd, source);
  return submission === undefined || existsSync(place) ? place : cwd;
}
