import { makeXsb } from '../rules/xsb';
import { cleanDescription, cleanLabel, type LevelCollection } from './collection';
import { writeSlc } from './slc/write';
import { writeSok } from './sok/write';

/** A file format for levels: `sok` is text and keeps solutions, `slc` is XML, `json` has the course's digits. */
export enum CollectionFormat {
  Sok = 'sok',
  Slc = 'slc',
  Json = 'json',
}

type Contents = Omit<LevelCollection, 'rejected'>;

const WRITERS: Readonly<Record<CollectionFormat, (collection: Contents) => string>> = {
  [CollectionFormat.Sok]: writeSok,
  [CollectionFormat.Slc]: writeSlc,
  [CollectionFormat.Json]: writeJson,
};

/** The text of a file, to be saved as UTF-8. */
export function writeCollection(collection: Contents, format: CollectionFormat): string {
  return WRITERS[format]({
    title: cleanLabel(collection.title),
    author: cleanLabel(collection.author),
    description: cleanDescription(collection.description),
    levels: collection.levels.map((level) => ({
      ...level,
      title: cleanLabel(level.title),
      author: cleanLabel(level.author),
    })),
  });
}

function writeJson(collection: Contents): string {
  const levels = collection.levels.map(({ index, title, author, room, solutions }) => {
    const { rows, cols, layout } = room;
    return { index, title, author, rows, cols, layout, xsb: makeXsb(room), solutions };
  });
  return `${JSON.stringify({ ...collection, levels }, null, 2)}\n`;
}
