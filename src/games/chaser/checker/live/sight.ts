import type { Size } from '../../../../engine/grid';
import { energiesIn } from '../transcript/energy-line';
import { type Glyphs, withUsualGlyphs } from '../transcript/glyphs';
import { readTranscript } from '../transcript/read';

/** What one reply shows, read by itself. That is good enough to steer by; marks come from the whole transcript. */
export interface Sight {
  readonly size: Size;
  /** False if empty cells cannot be seen, so that the board may reach beyond its pieces. */
  readonly isExact: boolean;
  readonly player: number;
  readonly targets: readonly number[];
  readonly obstacles: readonly number[];
  readonly energy: number | undefined;
}

const MAX_BOARDS = 4;
/** A line such as "P" or "- T -" in a menu is no board. */
const LEAST_ROWS = 3;

/** The last board in some output. Of several numbers that could be the energy, it believes the one `expected`. */
export function look(output: string, glyphs: Glyphs | undefined, expected?: number): Sight | undefined {
  const text = withUsualGlyphs(output, glyphs);
  for (const { extent, screens } of readTranscript(`\n${text}`, MAX_BOARDS)) {
    if (extent.most.rows < LEAST_ROWS) continue;
    const { players, targets, obstacles, energy } = screens[screens.length - 1];
    const isExpected = expected !== undefined && energy !== expected && energiesIn(text).includes(expected);
    return {
      size: extent,
      isExact: extent.isExact,
      player: players[0],
      targets,
      obstacles,
      energy: isExpected ? expected : (energy ?? expected),
    };
  }
  return undefined;
}
