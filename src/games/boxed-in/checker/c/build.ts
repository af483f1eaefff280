import type { Limits, Run } from '../../../../autograder/build-folder';
import { paragraphs } from '../../../../autograder/reports/marked';
import { adaptSources } from './adapt';
import { withPrograms } from './compile';
import { explainErrors } from './messages';
import type { SourceFile } from './read-source';
import { hasCourseFunction, type SetAside, setAsideFirstError } from './set-aside';

/** The student's code, compiled for every size of room. */
export interface Build {
  readonly run: Run;
  /** What was compiled in the end. */
  readonly sources: readonly SourceFile[];
  readonly setAside: readonly SetAside[];
}

/** What came of the work, or why nothing could be compiled. */
export type Built<T> = { readonly value: T } | { readonly errors: string };

/** Each takes a run of the compiler. */
const MAX_SET_ASIDE = 60;
const MAX_LISTED = 6;

/** Compiles as much of the sources as will compile, and lends it to `work`. `supplied` is linked in too. */
export async function withBuild<T>(
  written: readonly SourceFile[],
  limits: Limits,
  work: (build: Build) => Promise<T>,
  supplied = '',
): Promise<Built<T>> {
  let sources = written;
  const setAside: SetAside[] = [];
  for (let round = 0; ; round++) {
    // A folder is never written to once the student's user has had it.
    const outcome = await withPrograms(adaptSources(sources), supplied, limits, (run) =>
      work({ run, sources, setAside }),
    );
    if ('value' in outcome) {
      return round === 0 || hasCourseFunction(sources, setAside) ? outcome : { errors: listErrors(setAside) };
    }
    if ('stopped' in outcome) return { errors: paragraphs(listErrors(setAside), outcome.stopped) };
    const repair = round < MAX_SET_ASIDE ? setAsideFirstError(sources, outcome.output) : undefined;
    if (!repair) return { errors: paragraphs(listErrors(setAside), explainErrors(outcome.output, sources)) };
    sources = repair.sources;
    const { name, errors } = repair.setAside;
    const isKnown = setAside.some(
      (each) => each.name === name && (name !== undefined || each.errors === errors),
    );
    if (!isKnown) setAside.push(repair.setAside);
  }
}

export function listErrors(setAside: readonly SetAside[]): string {
  return paragraphs(...setAside.slice(0, MAX_LISTED).map(({ errors }) => errors));
}
