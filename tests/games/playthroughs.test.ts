import { Notation } from '../../src/engine/notation';
import type { Position } from '../../src/engine/position';
import { Timeline } from '../../src/engine/timeline';
import { gameDefinition } from '../../src/games';
import { parseCourseBoard } from '../../src/games/boxed-in/rules/glyphs';
import { BoxedIn } from '../../src/games/boxed-in/rules/position';
import { dealChaser } from '../../src/games/chaser/rules/deal';

const FRAME_WIDTH = 12;
const FRAMES_A_ROW = 6;

/** A frame for each key: what it did, the board after it, and how the game stands. */
function filmstrip(start: Position, keys: string) {
  const timeline = Timeline.from(start);
  const frame = (caption: string) => {
    const { position } = timeline;
    return [caption, ...position.text(true).trimEnd().split('\n'), position.status, ''];
  };
  const frames = [frame('dealt')];
  for (const key of gameDefinition(start.kind).parseMoves(keys, Notation.Keys)) {
    frames.push(frame(`${key} ${timeline.play([key])}`));
  }
  const lines = [''];
  while (frames.length > 0) {
    const row = frames.splice(0, FRAMES_A_ROW);
    lines.push(...row[0].map((_, line) => row.map((each) => each[line].padEnd(FRAME_WIDTH)).join('')));
  }
  return lines.map((line) => line.trimEnd()).join('\n');
}

test('a game of Boxed In', () => {
  const room = parseCourseBoard(['######', '#XO* #', '# O* #', '######']);
  expect(filmstrip(BoxedIn.fromRoom(room), 'wdddzsasda')).toMatchInlineSnapshot(`
   "
   dealt       w blocked   d pushed    d pushed    d blocked   z undone
   ######      ######      ######      ######      ######      ######
   #XO* #      #XO* #      # X@ #      #  XO#      #  XO#      # X@ #
   # O* #      # O* #      # O* #      # O* #      # O* #      # O* #
   ######      ######      ######      ######      ######      ######
   playing     playing     playing     playing     playing     playing

   s blocked   a moved     s moved     d pushed    a skipped
   ######      ######      ######      ######      ######
   # X@ #      #X @ #      #  @ #      #  @ #      #  @ #
   # O* #      # O* #      #XO* #      # X@ #      # X@ #
   ######      ######      ######      ######      ######
   playing     playing     playing     won         won
   "
  `);
});

test('a game of CHASER', () => {
  const deal = dealChaser({ rows: 3, cols: 4, obstacles: 2, targets: 2, energy: 4 }, { seed: 42 });
  expect(filmstrip(deal, 'adwzzawdd')).toMatchInlineSnapshot(`
   "
   dealt       a blocked   d moved     w moved     z undone    z undone
   #...        #...        #...        #...        #...        #...
   T.T#        T..#        T..#        TP.#        T..#        T..#
   P...        P.T.        .P.T        ...T        .P.T        P.T.
   Energy: 4   Energy: 3   Energy: 2   Energy: 1   Energy: 2   Energy: 3
   playing     playing     playing     playing     playing     playing

   a blocked   w arrested  d moved     d arrested
   #...        #...        #...        #...
   T..#        P..#        .PT#        ..P#
   P..T        ...T        ....        ....
   Energy: 2   Energy: 11  Energy: 10  Energy: 19
   playing     playing     playing     won
   "
  `);
});
