import type { Page } from 'playwright-core';
import { keyMoveOf } from '../../../src/engine/line';
import type { Position } from '../../../src/engine/position';
import { gameDefinition } from '../../../src/games';
import { boxedIn } from '../../../src/games/boxed-in';
import { BoxedIn } from '../../../src/games/boxed-in/rules/position';
import { parseXsb } from '../../../src/games/boxed-in/rules/xsb';
import { dealChaser } from '../../../src/games/chaser/rules/deal';
import { replaySvg } from '../../../src/render/replay';
import { describeInChromium, launchChromium } from './site';

const OPENING_SECONDS = 0.6;
const TURN_SECONDS = 0.25;

const ROOM = BoxedIn.fromRoom(parseXsb('#######\n#@$.  #\n# *   #\n#######'));
const FIELD = dealChaser({ board: ['PT..T.', '.#.T..', 'T....#'] }, { seed: 4 });

function piecesOf(position: Position) {
  const { pieces, cols } = gameDefinition(position.kind).scene(position);
  const named = pieces.flatMap(({ tile, cells }) =>
    cells.map((cell) => `${tile} ${Math.floor(cell / cols)} ${cell % cols}`),
  );
  return named.sort();
}

/** The pieces and the counter that the page's inline replay shows at a moment. */
function shownAt(page: Page, seconds: number) {
  return page.evaluate((time) => {
    const svg = document.querySelector('svg');
    svg.pauseAnimations();
    svg.setCurrentTime(time);
    const isOpaque = (node) =>
      node === svg || (+getComputedStyle(node).opacity > 0.5 && isOpaque(node.parentNode));
    const pieces = [...svg.querySelectorAll('use')]
      .filter((use) => /box|person|chaser|quarry/.test(use.href.baseVal) && isOpaque(use))
      .map((use) => {
        const { a, e, f } = use.getCTM();
        return `${use.href.baseVal.slice(1)} ${Math.round(f / a)} ${Math.round(e / a)}`;
      });
    const { bottom } = svg.getBoundingClientRect();
    const counter = [...svg.querySelectorAll('text')]
      .filter((text) => Math.abs(bottom - 15 - text.getBoundingClientRect().bottom) < 15)
      .map((text) => text.textContent);
    return { pieces: pieces.sort(), counter: counter.join('') };
  }, seconds);
}

describeInChromium('a replay in a browser', () => {
  let page: Page;
  beforeAll(async () => {
    page = await (await launchChromium()).newPage();
  });

  test.each([
    ['Boxed In', ROOM, 'ddsadd'],
    ['CHASER', FIELD, 'dwdddsaassaa'],
  ])('shows every turn of %s, and holds the last', async (_, start: Position, keys) => {
    const moves = [...keys].map(keyMoveOf);
    await page.setContent(replaySvg(gameDefinition(start.kind), start, moves, { title: '', firstTurn: 97 }));
    let position = start;
    for (let turn = 0; turn <= moves.length; turn++) {
      const wait = turn === moves.length ? 1.5 : 0.01;
      expect(await shownAt(page, OPENING_SECONDS + turn * TURN_SECONDS + wait)).toEqual({
        pieces: piecesOf(position),
        counter: `${97 + turn}/${97 + moves.length}`,
      });
      if (turn < moves.length) position = position.step(moves[turn]).position;
    }
  });

  test('plays in an <img>', async () => {
    const svg = replaySvg(boxedIn, ROOM, [...'ddd'].map(keyMoveOf), { title: '', firstTurn: 0 });
    await page.setContent(`<img src="data:image/svg+xml,${encodeURIComponent(svg)}">`);
    const frames = new Set<string>();
    for (let tries = 0; tries < 100 && frames.size < 3; tries++) {
      frames.add((await page.locator('img').screenshot()).toString('base64'));
    }
    expect(frames.size).toBe(3);
  });
});
