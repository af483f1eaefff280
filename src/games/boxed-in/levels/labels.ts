const LABEL_LENGTH = 200;
const DESCRIPTION_LENGTH = 10_000;

/** What would break a line, or cannot stand in XML. */
const UNPRINTABLE = /[\p{Cc}\p{Surrogate}\u2028\u2029\uFEFF\uFFFE\uFFFF]+/gu;

/** A title or an author: one bounded line, which every format can hold as it is. */
export function cleanLabel(text: string): string {
  return text.trim().slice(0, LABEL_LENGTH).replace(UNPRINTABLE, ' ').trim();
}

export function cleanDescription(text: string): string {
  const lines = text.trim().slice(0, DESCRIPTION_LENGTH).split('\n');
  return lines
    .map((line) => line.replace(UNPRINTABLE, ' ').trim())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
