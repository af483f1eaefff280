import type { HandIn } from '../hand-in';
import { nearness, rankBy } from '../names';
import type { Source } from '../source';

const OPENS_FILES = /\b(?:f?open|fopen_s|freopen|i?fstream)\b/;
const DATA_FILE = /\.(?:txt|dat|csv|map|lvl|cfg|ini|json)$/i;
const MAX_FILES = 100;

/** A hand-in's levels and the like, each by its path from the nearest folder that it shares with `program`. */
export async function readData(
  handIn: HandIn,
  sources: readonly Source[],
  program: Source,
): Promise<Map<string, string>> {
  const data = new Map<string, string>();
  if (!sources.some(({ masked }) => OPENS_FILES.test(masked))) return data;
  const files = rankBy(
    handIn.paths.filter((file) => DATA_FILE.test(file)),
    (file) => [nearness(file, program.path)],
  );
  for (const file of files.slice(0, MAX_FILES)) {
    const name = file
      .split('/')
      .slice(Math.floor(nearness(file, program.path)))
      .join('/');
    const text = await handIn.readText(file);
    if (text !== undefined && !data.has(name)) data.set(name, text);
  }
  return data;
}
