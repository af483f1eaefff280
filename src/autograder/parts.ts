import { type Part, type Report, reportOf } from '../engine/report';
import { invalid } from '../platform/errors';
import { paragraphs } from './reports/result';

/** The parts to judge, in order, with the marks for each. */
export type PartMarks<Id extends string> = ReadonlyMap<Id, number>;

export interface Verdict {
  readonly passed: boolean;
  readonly feedback: string;
}

const MAX_MARKS = 1_000_000;

/** Reads `id=marks,…`. An id without marks keeps its usual ones; no text at all picks every part. */
export function pickParts<Id extends string>(usual: PartMarks<Id>, text: string | undefined): PartMarks<Id> {
  if (text === undefined) return usual;
  const picked = new Map<Id, number>();
  for (const entry of text.split(',').filter((item) => item.trim() !== '')) {
    const [name, ...rest] = entry.split('=').map((word) => word.trim());
    const part = [...usual].find(([id]) => id === name);
    if (!part) {
      throw invalid('parts', `there is no part "${name}"; choose from ${[...usual.keys()].join(', ')}`);
    }
    const [id, usualMarks] = part;
    if (picked.has(id)) throw invalid('parts', `${id} is named twice`);
    const marks = rest.length === 0 ? String(usualMarks) : rest.join('=');
    if (!/^\d+(\.\d+)?$/.test(marks) || Number(marks) > MAX_MARKS) {
      throw invalid('parts', `give ${id} a number of marks, as in ${id}=${usualMarks}`);
    }
    picked.set(id, Number(marks));
  }
  if (picked.size === 0) throw invalid('parts', 'names no part');
  return picked;
}

/** A part is all or nothing. */
export function markPart(id: string, marks: number, { passed, feedback }: Verdict): Part {
  return { id, passed, score: passed ? marks : 0, maxScore: marks, feedback };
}

/** Every part fails for the same reason. Its details are given once, with the first. */
export function failAll(marks: PartMarks<string>, reason: string, ...details: string[]): Report {
  const parts = [...marks].map(([id, worth], index) =>
    markPart(id, worth, { passed: false, feedback: index === 0 ? paragraphs(reason, ...details) : reason }),
  );
  return reportOf(parts);
}
