/** Letters that have a plainer form, but that Unicode does not take apart into that and an accent. */
const PLAIN_LETTERS = new Map(
  Object.entries({
    ł: 'l',
    ø: 'o',
    đ: 'd',
    ð: 'd',
    ħ: 'h',
    ı: 'i',
    ß: 'ss',
    æ: 'ae',
    œ: 'oe',
    þ: 'th',
    ς: 'σ',
  }),
);

/** What a file's name may have made of accented letters: plain ones, or nothing, or some of each. */
const SPELLINGS: readonly ((name: string) => string)[] = [
  (name) => withoutAccents(name).replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS.get(letter) ?? letter),
  (name) => asciiOf(name.normalize()),
  (name) => asciiOf(withoutAccents(name)),
];

/** Whether a file's name spells a person's, with its words in any order: "Doe, Jane" may be "janedoe". */
export function isSameName(person: string, inFileName: string): boolean {
  const isNameless = wordsOf(inFileName).length === 0;
  return SPELLINGS.some((spell) => {
    const words = wordsOf(spell(person));
    const joined = wordsOf(spell(inFileName)).join('');
    // Two names in another script are not the same just because nothing is left of either.
    if (joined === '' && !isNameless) return false;
    return words.every((word) => joined.includes(word)) && lettersOf(words.join('')) === lettersOf(joined);
  });
}

function withoutAccents(name: string): string {
  return name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

function asciiOf(name: string): string {
  return name.replace(/\P{ASCII}/gu, '').toLowerCase();
}

function wordsOf(name: string): string[] {
  return name.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function lettersOf(text: string): string {
  return text.split('').sort().join('');
}
