import type { SettingName } from './run';

/** `size` is one number for a square board, or two that are not named. */
export type SettingWord = SettingName | 'size';

const WORDS: readonly (readonly [SettingWord, RegExp])[] = [
  ['rows', /\b(?:n|num)?(?:rows?|height|tall|high)\b/],
  ['cols', /\b(?:n|num)?(?:cols?|columns?|width|wide)\b/],
  ['obstacles', /\b(?:n|num)?(?:obs|obst\w*|walls?|rocks?|blocks?|barriers?|immovables?)\b/],
  ['targets', /\b(?:n|num)?(?:targets?|enem(?:y|ies)|prey|criminals?|suspects?|thieves)\b/],
  ['energy', /\b(?:energy|fuel|stamina)\b/],
  ['size', /\b(?:size|dimensions?)\b/],
];

/** The settings that a question or a usage line names, in its order. */
export function settingsNamedIn(text: string): SettingWord[] {
  const words = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();
  return WORDS.map(([name, pattern]) => ({ name, at: words.search(pattern) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ name }) => name);
}

/** Whether the text asks for a share of the cells, and not for a count. */
export function isShare(text: string): boolean {
  return /%|percent|pct|density|chance|probab/i.test(text);
}
