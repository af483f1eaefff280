/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS: Readonly<Partial<Record<string, string>>> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ŧ: 't',
  ŋ: 'n',
  ə: 'e',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
  ς: 'σ',
};

const SEPARATORS = /[\s,;"<>()\p{Pd}]+/u;
/** A letter or a small number, which nearly every text has somewhere. */
const SHORT_WORD = /^(?:\p{L}|\d\d?)$/u;

/** Without case, accents or apostrophes, so that "lukasz" finds "Łukasz" and "obrien" finds "O’Brien". */
function fold(text: string): string {
  return text
    .replace(/['’‘`´ʻʼ]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

function wordsIn(text: string): string[] {
  return fold(text).split(SEPARATORS).filter(Boolean);
}

/** Tells whether a text has every word of the search, in any order. */
export function searchFor(search: string): (text: string) => boolean {
  const words = wordsIn(search);
  return (text) => {
    const folded = fold(text);
    return words.every((word) => folded.includes(word));
  };
}

/** The rows that have every word. A search such as "Lab A" or "3 Mar" prefers those that have it as it was typed. */
export function searchRows<Row>(
  rows: readonly Row[],
  search: string,
  textOf: (row: Row) => string,
): readonly Row[] {
  const words = wordsIn(search);
  if (words.length === 0) return rows;
  const isWanted = searchFor(search);
  const found = rows.filter((row) => isWanted(textOf(row)));
  if (words.length === 1 || !words.some((word) => SHORT_WORD.test(word))) return found;
  const exact = found.filter((row) => ` ${wordsIn(textOf(row)).join(' ')}`.includes(` ${words.join(' ')}`));
  return exact.length > 0 ? exact : found;
}
