import { ApiError, hasStatus } from '../api/client.js';
import { fetchKinds, WITH_SCENE } from '../api/games.js';
import { request } from '../api/request.js';
import { readSession, writeSession } from '../api/session.js';
import type { WatchedGame } from '../api/types.js';
import { card, errorNotice } from '../ui/components.js';
import { button, field, form, submit } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { navigate, type PageContext } from '../ui/navigation.js';
import { frontPage } from './front-page.js';
import { GamePanel, type GamePanelOptions } from './game-panel.js';
import { type OpenedGame, resumeGame, startGame } from './saved-games.js';

type Settings = Record<string, unknown>;

const GOAL = 'Move with WASD or the arrows.';

function isSettings(value: unknown): value is Settings {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An empty text leaves every choice to the game. */
function parseSettings(text: string): Settings {
  let value: unknown;
  try {
    value = JSON.parse(text.trim() || '{}');
  } catch (error) {
    throw new Error(`The settings are not JSON: ${error instanceof Error ? error.message : ''}`, {
      cause: error,
    });
  }
  if (!isSettings(value)) throw new Error('The settings must be a JSON object, in braces: {"name": value}.');
  return value;
}

function savedSettings(kind: string): string {
  return readSession(`settings ${kind}`) ?? '';
}

/** Settings are kept for the next game only once the server has accepted them. */
async function deal(kind: string, settings: string, signal: AbortSignal): Promise<OpenedGame> {
  const create = request('post', '/v1/{kind}/games', {
    path: { kind },
    query: WITH_SCENE,
    body: parseSettings(settings),
  });
  const opened = await startGame(kind, create, signal);
  writeSession(`settings ${kind}`, settings);
  return opened;
}

function endingOf({ status, turn }: WatchedGame): string {
  if (status === 'won') return `Won in ${count(turn, 'move')}.`;
  return status === 'lost' ? 'You lost this game.' : 'You quit this game.';
}

function newGameCard(kind: string, signal: AbortSignal): { element: HTMLElement; submitButton: HTMLElement } {
  const input = h('textarea', {
    rows: 2,
    placeholder: '{}',
    spellcheck: false,
    autocapitalize: 'off',
    value: savedSettings(kind),
  });
  const onSubmit = async (): Promise<null> => {
    await deal(kind, input.value, signal);
    navigate();
    return null;
  };
  const submitButton = submit('New game');
  const element = card(
    'Settings',
    form(onSubmit, field('Settings as JSON (optional)', input), div('row', submitButton)),
  );
  return { element, submitButton };
}

/** Plays any game that has no page of its own, from its scene alone. */
export async function addedGamePage({ params: [kind], signal }: PageContext): Promise<HTMLElement> {
  const kinds = await fetchKinds(signal);
  if (!kinds.some((each) => each.kind === kind)) throw new ApiError('This server has no such game.', 404);

  const newGame = newGameCard(kind, signal);
  let opened: OpenedGame;
  try {
    opened = (await resumeGame(kind, signal)) ?? (await deal(kind, savedSettings(kind), signal));
  } catch (error) {
    // A game may have settings that cannot be left out.
    if (!hasStatus(error, 422)) throw error;
    return frontPage(kinds, kind, errorNotice(error), newGame.element);
  }
  const options: GamePanelOptions = {
    goal: GOAL,
    sideCard: newGame.element,
    ending: (game) => ({
      words: endingOf(game),
      nextStep: button('primary', () => newGame.submitButton.click(), 'Play another'),
    }),
  };
  return frontPage(kinds, kind, new GamePanel(opened, options, signal).element);
}
