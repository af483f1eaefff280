/** One thing that was marked. */
export interface Part {
  /** The part's name. */
  id: string;
  /** Whether it earned full marks. */
  passed: boolean;
  /** The marks earned. */
  score: number;
  /** The marks on offer. */
  maxScore: number;
  /** Plain text, best shown in a fixed-width font. */
  feedback: string;
}

/** The marks for one program. */
export interface Report {
  /** The sum of the parts' scores. */
  score: number;
  /** The sum of the marks on offer. */
  maxScore: number;
  /** Each part, with its feedback. */
  parts: Part[];
}

/** Rounds to two decimals, halves up, even where binary fractions fall just short of the half. */
export function roundMarks(marks: number): number {
  const hundredths = marks * 100;
  if (hundredths === 0) return 0;
  // Going through text is slow, and matters only near a half.
  const isClear = hundredths < 1e8 && Math.abs(hundredths - Math.round(hundredths)) < 0.499;
  return Math.round(isClear ? hundredths : Number(hundredths.toPrecision(12))) / 100;
}

export function sumMarks(marks: readonly number[]): number {
  return roundMarks(marks.reduce((sum, mark) => sum + mark, 0));
}

export function reportOf(parts: Part[]): Report {
  return {
    score: sumMarks(parts.map((part) => part.score)),
    maxScore: sumMarks(parts.map((part) => part.maxScore)),
    parts,
  };
}

export interface PartsQuery {
  /** The parts to judge and their marks, as `id=marks,…`. The default is every part. */
  parts?: string;
}
