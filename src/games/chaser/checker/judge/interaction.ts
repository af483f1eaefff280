import { GLYPH } from '../../rules/turn';
import { sameBoard } from '../transcript/boards';
import type { Glyphs, Role } from '../transcript/glyphs';
import type { Fault, GameReading } from './game';

const NO_ENERGY =
  'The energy is not shown with each board. Print a line such as "Energy: 20" above or below it.';
const NO_PROMPT =
  'The player is not prompted each turn. After each board, print something such as "Move (W/A/S/D, Q to quit): " on standard output.';

/** Judges the screens on which a key was taken: the first, and each up to `last` that play went on from. */
export function judgeInteraction({ title, screens, keys }: GameReading, last: number): Fault[] {
  const shown = screens.slice(0, Math.max(last, 1));
  const isRepeated = (at: number): boolean =>
    at + 1 < screens.length && sameBoard(screens[at], screens[at + 1]);
  const lacks = [
    [NO_ENERGY, shown.findIndex(({ energy }) => energy === undefined)],
    [
      NO_PROMPT,
      keys.length === 0 ? -1 : shown.findIndex(({ isPrompted }, at) => !isPrompted && !isRepeated(at)),
    ],
  ] as const;
  return lacks
    .filter(([, at]) => at >= 0)
    .map(([mistake, at]) => ({
      part: 'interaction',
      mistake,
      evidence: () => `${title}: none was found with the board before turn ${at + 1}.`,
    }));
}

const ROLE_NAMES: Readonly<Record<Role, string>> = {
  player: 'the player',
  target: 'a target',
  obstacle: 'an obstacle',
  empty: 'an empty cell',
};

export function glyphFault({ roles }: Glyphs): Fault {
  const uses = [...roles].map(
    ([glyph, role]) => `"${glyph}" for ${ROLE_NAMES[role]}, in place of "${GLYPH[role]}"`,
  );
  return {
    part: 'interaction',
    mistake: "The board is not drawn with the brief's glyphs.",
    evidence: () => `It shows ${uses.join(', and ')}. The other parts are marked as if that were right.`,
  };
}
