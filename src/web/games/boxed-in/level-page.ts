import { fetchJson, get, path, post } from '../../api/client.js';
import type { Collection, Level, Schemas } from '../../api/types.js';
import { link } from '../../ui/dom.js';
import { count, formatNumber } from '../../ui/format.js';
import { icon } from '../../ui/icons.js';
import { page, stat } from '../../ui/components.js';
import type { Visit } from '../../ui/navigation.js';
import { GameTable, type Variant } from '../../play/game-panel.js';
import { levelHash, LEVELS_A_PAGE, levelsAfter, pickerHash, titleOf } from './levels.js';
import { resumeGame, startGame } from '../../play/saved-games.js';

/** The proven fewest moves. There is none if the solver is closed, or needs longer. */
async function parOf({ id }: Level, signal: AbortSignal): Promise<number | null> {
  const call = post('v1/boxed-in/solve', { level: id, optimize: 'moves' } satisfies Schemas['SolveRequest']);
  const solution = await fetchJson<Schemas['Solution']>(call, signal).catch(() => undefined);
  return solution?.optimal ? solution.moves : null;
}

function verdict(moves: number, par: number | null): string {
  const solved = `Solved in ${count(moves, 'move')}`;
  if (par === null) return `${solved}.`;
  return moves === par ? `${solved}, the fewest possible.` : `${solved}. Par is ${formatNumber(par)}.`;
}

function creditOf({ title, index, author, rows, cols }: Level): string {
  const what = title ? `Level ${index}` : `${rows} × ${cols}`;
  return author ? `${what}, by ${author}` : what;
}

export async function levelPage({ params: [id, index], signal }: Visit): Promise<HTMLElement> {
  const [collection, level] = await Promise.all([
    get<Collection>(path`v1/collections/${id}`, signal),
    get<Level>(path`v1/collections/${id}/levels/${index}`, signal),
  ]);
  const next = (await levelsAfter(id, level.index, 1, signal)).items.at(0);
  const start = post('v1/boxed-in/games', { level: level.id } satisfies Schemas['RoomRequest']);
  const opened = (await resumeGame(level.id, signal)) ?? (await startGame(level.id, start, signal));

  let par: number | null = null;
  const variant: Variant = {
    goal: 'Push a box onto every target. Move with WASD or the arrows.',
    figures: ({ boxedIn }) => [
      par !== null && stat('Par', formatNumber(par)),
      stat('Pushes', formatNumber(boxedIn?.pushes ?? null)),
      stat('Targets left', formatNumber(boxedIn?.targetsLeft ?? null)),
    ],
    ending: ({ turn }) => ({
      words: verdict(turn, par),
      onward: next
        ? link(levelHash(id, next.index), 'button primary', 'Next level')
        : link(pickerHash(id), 'button primary', 'Back to the levels'),
    }),
  };
  const table = new GameTable(opened, variant, signal);
  void parOf(level, signal).then((found) => {
    par = found;
    table.showFigures();
  });

  const pageStart = level.index - 1 - ((level.index - 1) % LEVELS_A_PAGE);
  return page(
    {
      title: titleOf(level),
      trail: [
        ['Play', '#/play'],
        [collection.title, pickerHash(id, pageStart)],
      ],
      note: creditOf(level),
      aside: next && link(levelHash(id, next.index), 'button quiet', 'Skip', icon('right')),
    },
    table.element,
  );
}
