import { naming } from '../copy-submission';
import type { MarkingResult } from '../reports/result';
import type { HandIn } from './hand-in';

/** Flags a result that lost marks, perhaps for one of these reasons. Full marks leave nothing in doubt. */
export function withDoubts(marked: MarkingResult, doubts: readonly string[]): MarkingResult {
  if (doubts.length === 0 || marked.report.parts.every(({ passed }) => passed)) return marked;
  const note = [marked.note ?? '', ...doubts].join(' ').trim();
  return { ...marked, note, review: [...(marked.review ?? []), ...doubts] };
}

/** The real answer may be in an archive, and the loose file only a skeleton. */
export function shutArchivesOf({ shutPaths }: HandIn): string[] {
  return naming('These archives were not looked into', shutPaths);
}
