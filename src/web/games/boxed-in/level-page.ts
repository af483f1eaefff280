import { ApiError, get } from '../../api/client.js';
import { untilAnswered } from '../../api/connection.js';
import { WITH_SCENE } from '../../api/games.js';
import { request } from '../../api/request.js';
import type { Hint, Level } from '../../api/types.js';
import { GamePanel, type GamePanelOptions } from '../../play/game-panel.js';
import { type DeadEnd, SOLVER_MS } from '../../play/hints.js';
import { resumeGame, startGame } from '../../play/saved-games.js';
import { page, stat } from '../../ui/components.js';
import { link } from '../../ui/dom.js';
import { count, formatNumber } from '../../ui/format.js';
import { icon } from '../../ui/icons.js';
import { type PageContext, wholeNumber } from '../../ui/navigation.js';
import { levelHash, LEVELS_PER_PAGE, levelsAfter, pickerHash, titleOf } from './level-picker.js';
import { savedPar, savePar, savePlace, saveWin, slotOf } from './progress.js';

/** Saves the proven fewest moves. There is none if the solver is closed, or needs longer. */
async function findPar(level: Level, signal: AbortSignal): Promise<void> {
  if (savedPar(level) !== undefined) return;
  // By its board, since its name may come to mean another level while this waits.
  const { layout, rows, cols } = level;
  const solve = request('post', '/v1/boxed-in/solve', { body: { layout, rows, cols, optimize: 'moves' } });
  const solution = await untilAnswered(solve, { signal, workMs: SOLVER_MS }).catch(() => undefined);
  if (solution?.optimal && solution.moves !== null) savePar(level, solution.moves);
}

function verdict(moves: number, par: number | undefined): string {
  const solved = `Solved in ${count(moves, 'move')}`;
  if (par === undefined) return `${solved}.`;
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

export async function levelPage({ params: [id, number], signal }: PageContext): Promise<HTMLElement> {
  const index = wholeNumber(number);
  if (index === undefined) {
    throw new ApiError(`There is no level "${number}". Levels are numbered from 1.`, 404);
  }
  const [collection, level] = await Promise.all([
    get('/v1/collections/{id}', { path: { id }, signal }),
    get('/v1/collections/{id}/levels/{index}', { path: { id, index }, signal }),
  ]);
  const next = (await levelsAfter(id, index, 1, signal)).items.at(0);
  const start = request('post', '/v1/boxed-in/games', { query: WITH_SCENE, body: { level: level.id } });
  const slot = slotOf(level);
  const opened = (await resumeGame(slot, signal)) ?? (await startGame(slot, start, signal));

  const after = index - 1 - ((index - 1) % LEVELS_PER_PAGE);
  savePlace({ collection: id, after, level: level.id });
  const options: GamePanelOptions = {
    goal: 'Push a box onto every target. Move with WASD or the arrows.',
    extraFigures: ({ boxedIn }) => {
      const par = savedPar(level);
      return [
        par !== undefined && stat('Par', formatNumber(par)),
        stat('Pushes', formatNumber(boxedIn?.pushes ?? null)),
      ];
    },
    explainDeadEnd,
    onGame: ({ status, turn }) => {
      if (status === 'won') saveWin(level, turn);
    },
    ending: ({ turn }) => ({
      words: verdict(turn, savedPar(level)),
      nextStep: next
        ? link(levelHash(id, next.index), 'button primary', 'Next level')
        : link(pickerHash(id, after), 'button primary', 'Back to the levels'),
    }),
  };
  const panel = new GamePanel(opened, options, signal);
  void findPar(level, signal).then(() => panel.showWords());

  return page(
    {
      title: titleOf(level),
      breadcrumbs: [
        ['Play', '#/play'],
        [collection.title, pickerHash(id, after)],
      ],
      note: creditOf(level),
      aside: next && link(levelHash(id, next.index), 'button quiet', 'Skip', icon('right')),
    },
    panel.element,
  );
}
