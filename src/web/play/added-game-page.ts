import { hasStatus } from '../api/client.js';
import { fetchKinds, kindNamed, WITH_SCENE } from '../api/games.js';
import { request } from '../api/request.js';
import { readSession, writeSession } from '../api/session.js';
import type { Kind, WatchedGame } from '../api/types.js';
import { replyWords, seatWords, seedOf } from '../board/game-words.js';
import type { Values } from '../course/form/field.js';
import { card, errorNotice, muted } from '../ui/components.js';
import { button, submit } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { count, joinParts } from '../ui/format.js';
import { navigate, type PageContext } from '../ui/navigation.js';
import { frontPage } from './front-page.js';
import { GamePanel, type GamePanelOptions } from './game-panel.js';
import { mayDrop, type OpenedGame, resumeGame, startGame } from './saved-games.js';
import { defaultsOf, settingsForm } from './settings-form.js';

const parseSettings: (text: string) => Values = JSON.parse;

/** Those that the game no longer has are left out. */
function savedSettings(kind: Kind): Values {
  const saved = Object.entries(parseSettings(readSession(`form ${kind.kind}`) ?? '{}'));
  return Object.fromEntries(saved.filter(([name]) => name in defaultsOf(kind)));
}

/** Settings are kept for the next game only once the server has accepted them. A seed is for one game. */
async function deal(
  { kind }: Kind,
  settings: Values,
  signal: AbortSignal,
  seed?: number,
): Promise<OpenedGame> {
  const create = request('post', '/v1/{kind}/games', {
    path: { kind },
    query: WITH_SCENE,
    body: { ...settings, seed },
  });
  const opened = await startGame(kind, create, signal);
  writeSession(`form ${kind}`, JSON.stringify(settings));
  return opened;
}

function endingOf({ status, turn }: WatchedGame): string {
  if (status === 'won') return `Won in ${count(turn, 'move')}.`;
  if (status === 'draw') return 'It is a draw.';
  return status === 'lost' ? 'You lost this game.' : 'You quit this game.';
}

function factsOf(game: WatchedGame): string {
  const seed = seedOf(game);
  return joinParts(
    seatWords(game),
    seed === undefined ? 'The seed is shown when the game is over.' : `Seed ${seed}`,
  );
}

/** Plays any game that has no page of its own, from its scene and its actions alone. */
export async function addedGamePage({ params: [name], signal }: PageContext): Promise<HTMLElement> {
  const kinds = await fetchKinds(signal);
  const kind = kindNamed(kinds, name);

  let panel: GamePanel | undefined = undefined;
  const newGame = submit('New game');
  const settings = card(
    'Settings',
    settingsForm(kind, savedSettings(kind), newGame, async (chosen, seed) => {
      if (!mayDrop(panel?.game)) return;
      await deal(kind, chosen, signal, seed);
      navigate();
    }),
  );
  let opened: OpenedGame;
  try {
    opened = (await resumeGame(name, signal)) ?? (await deal(kind, savedSettings(kind), signal));
  } catch (error) {
    // Other settings may deal where these do not.
    if (!hasStatus(error, 422, 500)) throw error;
    return frontPage(kinds, kind, errorNotice(error), settings);
  }
  const facts = muted();
  const options: GamePanelOptions = {
    goal: 'Move with WASD or the arrows.',
    hasHints: kind.hasHints,
    hasOwnActions: kind.hasOwnActions,
    sideCard: div(
      'stack wide',
      card('Rules', h('p', { className: 'rules' }, kind.description), facts),
      settings,
    ),
    onGame: (game) => (facts.textContent = factsOf(game)),
    ending: (game) => ({
      words: `${replyWords(game) ?? ''} ${endingOf(game)}`.trim(),
      nextStep: button('primary', () => newGame.click(), 'Play another'),
    }),
  };
  panel = new GamePanel(opened, options, signal);
  return frontPage(kinds, { kind: name, title: kind.title }, panel.element);
}
