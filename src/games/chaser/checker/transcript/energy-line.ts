/** A number that some text gives for the energy. The same words around it make the same wording. */
interface Mention {
  readonly wording: string;
  readonly value: number;
  /** Whether the words are those of a status line, and not of a message. */
  readonly isPlain: boolean;
}

const NAME = /energy|\b(?:stamina|fuel|power|health|hp|nrg|e(?= ?[:=]))\b/gi;
const NUMBER_AFTER = /^([^\d\n,;!]{0,120}?)(-?\d{1,15})/;
/** As in "12 energy left (3 targets)". */
const COUNTS_OTHERS = /^[^\d:=]*[^\d:= ] *\d+ +(?:target|turn|move)s?\b/i;
const NOT_CURRENT = /\b(?:start(?:ing)?|initial|max(?:imum)?) *$/i;
const NUMBER_BEFORE = /([a-z]*)[ :]*(?<![+\d])(-?\d{1,15}) *(?:(?:units?|points?) (?:of )?)?$/i;
const PLAIN_WORDS =
  /^(?:left|remain(?:s|ing)?|levels?|points|pts|units?|is|now|at|current(?:ly)?|count|value|bar|meter|status|available|total|of|the|player|you|have)*[:=]*$/;
const CHANGE =
  /^(?:costs?|gain(?:s|ed)?|los[et]s?|gives?|get|got|earn(?:s|ed)?|use[sd]?|spent|adds?|restores?|worth|by|for)$/;
const REACH = 140;
/** A line of labels, perhaps a rule, and a line of as many as four numbers. */
const LABELS_ABOVE_NUMBERS =
  /^([^\d\n]{0,80}?energy[^\d\n]{0,80})\n(?:[ \-=+|─]{0,80}\n)?[ |>[*]{0,40}((?:-?\d{1,9}(?: ?\/ ?\d{1,9})?(?: units?| points?| left)?[ |\]*]{0,40}){1,4})$/gim;

/** Moves a number that stands under the energy's label up beside it. Alone, it would be taken for a row's number. */
export function withEnergyOnItsLine(text: string): string {
  return text.replace(LABELS_ABOVE_NUMBERS, (whole, labels: string, numbers: string) => {
    const values = numbers.replace(/ ?\/ ?\d+/g, '').match(/-?\d+/g) ?? [];
    const columns = [/ {2,}|\|/, / +/]
      .map((gap) => labels.split(gap).filter((label) => /[a-z]/i.test(label)))
      .find(({ length }) => length === values.length);
    if (values.length === 1 && /energy\W*(?:[a-z]+\W*){0,2}$/i.test(labels)) return `${labels} ${values[0]}`;
    return columns?.map((label, at) => `${label}: ${values[at]}`).join(', ') ?? whole;
  });
}

/** Every number that some text gives for the energy. */
export function energiesIn(text: string): number[] {
  return mentionsIn(withEnergyOnItsLine(text)).map(({ value }) => value);
}

/**
 * The energy shown with each board, given the text before each and after the last. The energy line is
 * the wording that comes with most boards. It may stand above or below, so there can be two answers.
 */
export function readEnergies(gaps: readonly string[]): (number | undefined)[][] {
  const mentions = gaps.map(mentionsIn);
  const wording = energyWording(mentions);
  const values = mentions.map((inGap) => inGap.filter((mention) => mention.wording === wording));
  const above = values.slice(0, -1).map((inGap) => inGap.at(-1)?.value);
  const below = values.slice(1).map((inGap) => inGap.at(0)?.value);
  if (above[0] === undefined) return [below];
  return above[0] === below[0] ? [below, above] : [above, below];
}

function mentionsIn(text: string): Mention[] {
  const all = [...text.matchAll(NAME)];
  const before = (index: number): string => text.slice(Math.max(0, index - 32), index);
  const current = all.filter(({ index }) => !NOT_CURRENT.test(before(index)));
  return (current.length > 0 ? current : all).flatMap(({ 0: name, index }) => {
    const after = text.slice(index + name.length, index + name.length + REACH);
    const leading = numberBefore(before(index));
    const mention = leading && COUNTS_OTHERS.test(after) ? leading : (numberAfter(after) ?? leading);
    return mention ? [{ ...mention, wording: `${name.toLowerCase()} ${mention.wording}` }] : [];
  });
}

function numberAfter(text: string): Mention | undefined {
  const match = NUMBER_AFTER.exec(text);
  if (!match || match[1].endsWith('+')) return undefined;
  const wording = match[1]
    .replace(/\[.*\]/, '')
    .toLowerCase()
    .replace(/[^a-z:=]/g, '')
    .replace(/([:=])[:=]+/, '$1');
  const isPlain = PLAIN_WORDS.test(wording);
  const isLabel =
    /^[a-z]*[:=]$/.test(wording) && !/target|turn|move|score|gain|bonus|cost|used/.test(wording);
  return isPlain || isLabel ? { wording, value: Number(match[2]), isPlain } : undefined;
}

function numberBefore(text: string): Mention | undefined {
  const match = /\d/.test(text) ? NUMBER_BEFORE.exec(text) : null;
  if (!match || CHANGE.test(match[1].toLowerCase())) return undefined;
  return { wording: 'follows', value: Number(match[2]), isPlain: false };
}

function energyWording(mentions: readonly Mention[][]): string | undefined {
  const uses = new Map<string, { gaps: Set<number>; values: Set<number>; isPlain: boolean }>();
  mentions.forEach((inGap, gap) => {
    for (const { wording, value, isPlain } of inGap) {
      const use = uses.get(wording) ?? { gaps: new Set(), values: new Set(), isPlain };
      use.gaps.add(gap);
      use.values.add(value);
      uses.set(wording, use);
    }
  });
  // Of two wordings that come with every board, one may be a banner: its number never changes.
  const boards = mentions.length - 1;
  const ranked = [...uses]
    .filter(([, { gaps }]) => gaps.size * 3 >= boards)
    .map(([wording, { gaps, values, isPlain }]) => ({
      wording,
      rank: Math.min(gaps.size, boards) + (values.size > 1 ? 1 : 0) + (isPlain ? 0.5 : 0),
    }));
  return ranked.sort((a, b) => b.rank - a.rank).at(0)?.wording;
}
