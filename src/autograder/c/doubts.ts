import { naming } from '../copy-submission';
import type { MarkingResult } from '../reports/result';
import { cannotRead, HandIn } from './hand-in';

/** Flags a result that lost marks, perhaps for one of these reasons. Full marks leave nothing in doubt. */
export function withDoubts(marked: MarkingResult, doubts: readonly string[]): MarkingResult {
  if (doubts.length === 0 || marked.report.parts.every(({ passed }) => passed)) return marked;
  const note = [marked.note ?? '', ...doubts].join(' ').trim();
  return { ...marked, note, review: [...(marked.review ?? []), ...doubts] };
}

/**
 * The real answer may be in an archive at `place`, and the file that was marked only a skeleton.
 * So there is no mark if that earned nothing, and the archive cannot be opened.
 */
export async function withShutArchives(
  marked: MarkingResult,
  { shutPaths }: HandIn,
  place: string,
): Promise<MarkingResult> {
  if (shutPaths.length > 0 && marked.report.parts.every(({ passed }) => !passed)) {
    (await HandIn.open(place).catch(cannotRead(place))).requireNothingUnread();
  }
  return withDoubts(marked, naming('These archives were not looked into', shutPaths));
}
