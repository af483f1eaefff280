import escapeHtml from 'escape-html';
import { joinLines } from '../../../../engine/grid';
import { drawRows, XSB_GLYPHS } from '../../rules/glyphs';
import type { Room } from '../../rules/room';
import { xsbRows } from '../../rules/xsb';
import { isEnclosed } from '../board';
import type { Level, LevelCollection } from '../collection';

export function writeSlc({ title, author, description, levels }: Omit<LevelCollection, 'rejected'>): string {
  const width = levels.reduce((widest, { room }) => Math.max(widest, room.cols), 0);
  const height = levels.reduce((tallest, { room }) => Math.max(tallest, room.rows), 0);
  return joinLines([
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<SokobanLevels>',
    `  <Title>${escapeHtml(title)}</Title>`,
    `  <Description>${escapeHtml(description)}</Description>`,
    `  <LevelCollection Copyright="${escapeHtml(author)}" MaxWidth="${width}" MaxHeight="${height}">`,
    ...levels.flatMap((level) => levelLines(level, author)),
    '  </LevelCollection>',
    '</SokobanLevels>',
  ]);
}

function levelLines({ title, author, room }: Level, collectionAuthor: string): string[] {
  const copyright = author === collectionAuthor ? '' : ` Copyright="${escapeHtml(author)}"`;
  return [
    `    <Level Id="${escapeHtml(title)}" Width="${room.cols}" Height="${room.rows}"${copyright}>`,
    ...boardRows(room).map((row) => `      <L>${row}</L>`),
    '    </Level>',
  ];
}

/** An open room keeps its spaces, which are floor to walk on. So does one that needs `-`, which the schema forbids. */
function boardRows(room: Room): string[] {
  const trimmed = xsbRows(room);
  return isEnclosed(room) && !trimmed.join().includes('-') ? trimmed : drawRows(room, XSB_GLYPHS);
}
