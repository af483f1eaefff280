import path from 'node:path';
import { readMembers } from '../../../../src/games/added/members';
import { Rules } from '../../../../src/games/added/rules';
import { corridorSource } from '../../../support/added-games';
import { type Files, folderWith } from '../../../support/archives';

/** A corridor of four cells, in which `d` steps on and `s` loses. A large state makes its random play short. */
export function corridorWith(members: string, files: Files = {}) {
  const source = corridorSource(`
    search: false,
    settings: { length: { default: 4, min: 2, max: 9 } },
    deal: ({ length }) => ({ col: 0, length, fell: false, ballast: '.'.repeat(20000) }),
    step: (state, key) => ({ d: { ...state, col: state.col + 1 }, s: { ...state, fell: true } })[key] ?? null,
    status: ({ col, length, fell }) => (fell ? 'lost' : col === length - 1 ? 'won' : 'playing'),
    scene: ({ col, length }) => ({ board: ['.'.repeat(length)], player: { row: 0, col } }),
    ${members}`);
  return path.join(folderWith({ 'corridor.js': source, ...files }), 'corridor.js');
}

/** `members` take the place of the module's own. */
export async function rulesOf(file: string, members = {}) {
  return new Rules(readMembers({ ...(await import(file)).default, ...members }), file);
}
