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

/** Without case, accents or apostrophes, so that "lukasz" finds "Łukasz" and "obrien" finds "O’Brien". */
function fold(text: string): string {
  return text
    .replace(/['’‘`´ʻʼ]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** Tells whether a text has every word of the search, in any order. */
export function searchFor(search: string): (text: string) => boolean {
  const words = fold(search).split(/[\s,;"<>()\p{Pd}]+/u);
  return (text) => {
    const folded = fold(text);
    return words.every((word) => folded.includes(word));
  };
}
