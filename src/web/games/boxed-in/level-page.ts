import { get, post } from '../../api/client.js';
import { WITH_SCENE } from '../../api/games.js';
import { request } from '../../api/request.js';
import type { Hint, Level } from '../../api/types.js';
import { type DeadEnd, GamePanel, type GamePanelOptions } from '../../play/game-panel.js';
import { resumeGame, startGame } from '../../play/saved-games.js';
import { page, stat } from '../../ui/components.js';
import { link } from '../../ui/dom.js';
import { count, formatNumber } from '../../ui/format.js';
import { icon } from '../../ui/icons.js';
import type { PageContext } from '../../ui/navigation.js';
import { levelHash, LEVELS_PER_PAGE, levelsAfter, pickerHash, titleOf } from './level-picker.js';

/** The proven fewest moves. There is none if the solver is closed, or needs longer. */
async function parOf({ id }: Level, signal: AbortSignal): Promise<number | null> {
  const solution = await post('/v1/boxed-in/solve', { body: { level: id, optimize: 'moves' }, signal }).catch(
    () => undefined,
  );
  return solution?.optimal ? solution.moves : null;
}

function verdict(moves: number, par: number | null): string {
  const solved = `Solved in ${count(moves, 'move')}`;
  if (par === null) return `${solved}.`;
  return moves === par ? `${solved}, the fewest possible.` : `${solved}. Par is ${formatNumber(par)}.`;
}

function explainDeadEnd({ stuckBoxes = [] }: Hint): DeadEnd | undefined {
  if (stuckBoxes.length === 0) return undefined;
  return { cause: `${count(stuckBoxes.length, 'box is', 'boxes are')} stuck.`, cells: stuckBoxes };
}

function creditOf({ title, index, author, rows, cols }: Level): string {
  const what = title ? `Level ${index}` : `${rows} × ${cols}`;
  return author ? `${what}, by ${author}` : what;
}

export async function levelPage({ params: [id, index], signal }: PageContext): Promise<HTMLElement> {
  const [collection, level] = await Promise.all([
    get('/v1/collections/{id}', { path: { id }, signal }),
    get('/v1/collections/{id}/levels/{index}', { path: { id, index: Number(index) }, signal }),
  ]);
  const next = (await levelsAfter(id, level.index, 1, signal)).items.at(0);
  const start = request('post', '/v1/boxed-in/games', { query: WITH_SCENE, body: { level: level.id } });
  const opened = (await resumeGame(level.id, signal)) ?? (await startGame(level.id, start, signal));

  let par: number | null = null;
  const options: GamePanelOptions = {
    goal: 'Push a box onto every target. Move with WASD or the arrows.',
    extraFigures: ({ boxedIn }) => [
      par !== null && stat('Par', formatNumber(par)),
      stat('Pushes', formatNumber(boxedIn?.pushes ?? null)),
    ],
    explainDeadEnd,
    ending: ({ turn }) => ({
      words: verdict(turn, par),
      nextStep: next
        ? link(levelHash(id, next.index), 'button primary', 'Next level')
        : link(pickerHash(id), 'button primary', 'Back to the levels'),
    }),
  };
  const panel = new GamePanel(opened, options, signal);
  void parOf(level, signal).then((found) => {
    par = found;
    panel.showFigures();
  });

  const pageStart = level.index - 1 - ((level.index - 1) % LEVELS_PER_PAGE);
  return page(
    {
      title: titleOf(level),
      breadcrumbs: [
        ['Play', '#/play'],
        [collection.title, pickerHash(id, pageStart)],
      ],
      note: creditOf(level),
      aside: next && link(levelHash(id, next.index), 'button quiet', 'Skip', icon('right')),
    },
    panel.element,
  );
}
