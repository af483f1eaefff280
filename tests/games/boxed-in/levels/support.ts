import { Notation } from '../../../../src/engine/notation';
import type { LevelCollection } from '../../../../src/games/boxed-in/levels/collection';
import { readCollection } from '../../../../src/games/boxed-in/levels/read';
import { evaluate } from '../../../../src/games/boxed-in/rules/functions';
import { parseMoves } from '../../../../src/games/boxed-in/rules/notation';
import type { Room } from '../../../../src/games/boxed-in/rules/room';
import { makeXsb } from '../../../../src/games/boxed-in/rules/xsb';
import { Refusal } from '../../../../src/platform/errors';

export const SMALL = '#####\n#@$.#\n#####';
export const TALL = '######\n#    #\n# @$.#\n#    #\n######';

export const read = (text: string) => readCollection(Buffer.from(text));
export const boardsOf = ({ levels }: LevelCollection) => levels.map(({ room }) => makeXsb(room));
export const titlesOf = ({ levels }: LevelCollection) => levels.map(({ title }) => title);

export function wins(room: Room, lurd: string) {
  return evaluate(room, parseMoves(lurd, Notation.Lurd)).gameOver;
}

export function refusalOf(file: string | Uint8Array) {
  try {
    readCollection(Buffer.from(file));
  } catch (error) {
    if (error instanceof Refusal) return { code: error.code, message: error.message };
    throw error;
  }
  throw new Error('The file was not refused.');
}

export function slcLevel(title: string, board: string) {
  return `<Level Id="${title}">\n${board.replace(/^.*$/gm, '<L>$&</L>')}\n</Level>`;
}

export function slcFile(...levels: string[]) {
  return `<SokobanLevels>\n<LevelCollection>\n${levels.join('\n')}\n</LevelCollection>\n</SokobanLevels>\n`;
}
