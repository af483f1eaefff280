import { get } from '../../api/client.js';
import { fetchKinds, kindNamed, WITH_SCENE } from '../../api/games.js';
import { type ApiRequest, request } from '../../api/request.js';
import { readSession, writeSession } from '../../api/session.js';
import type { Game, Kind, Schemas, WatchedGame } from '../../api/types.js';
import { frontPage } from '../../play/front-page.js';
import { GamePanel, type GamePanelOptions } from '../../play/game-panel.js';
import { mayDrop, resumeGame, startGame } from '../../play/saved-games.js';
import { card, page, tile } from '../../ui/components.js';
import { field, form, submit } from '../../ui/controls.js';
import { div, h, link } from '../../ui/dom.js';
import { named } from '../../ui/field-names.js';
import { count } from '../../ui/format.js';
import { navigate, type PageContext } from '../../ui/navigation.js';

type Settings = Schemas['ChaserRequest'];

const KIND = 'chaser';
const OFFSETS = 'offsets';
const DEAL_HASH = '#/play/chaser';
const GAME_HASH = '#/play/chaser/game';

/** The label of each number. An empty box leaves the choice to the server. */
const NUMBERS = [
  ['rows', 'Rows'],
  ['cols', 'Columns'],
  ['obstacles', 'Obstacles'],
  ['targets', 'Targets'],
  ['energy', 'Energy'],
  ['seed', 'Seed'],
] as const satisfies readonly (readonly [keyof Settings, string])[];

const RULES = [
  ['chaser', 'Each turn costs you 1 energy, even a blocked one.'],
  ['quarry', 'Step onto a target to arrest it and gain 10. Targets wander.'],
  ['obstacle', 'Obstacles block you and the targets alike.'],
];

function endingOf({ status, turn }: WatchedGame): string {
  if (status === 'won') return `All arrested in ${count(turn, 'move')}.`;
  return status === 'lost' ? 'Out of energy.' : 'You quit this game.';
}

const CHASER: GamePanelOptions = {
  goal: 'Arrest every target. Move with WASD or the arrows.',
  ending: (game) => ({ words: endingOf(game), nextStep: link(DEAL_HASH, 'button primary', 'Deal another') }),
};

function dealRequest(body: Settings): ApiRequest<Game> {
  return request('post', '/v1/chaser/games', { query: WITH_SCENE, body });
}

function dealForm(kind: Kind, current: Game | undefined, signal: AbortSignal): HTMLElement {
  const boxes = NUMBERS.map(([name]) => {
    const placeholder = name === 'seed' ? 'Random' : String(kind.settings[name].default);
    return h('input', { type: 'number', name, placeholder, value: readSession(`setting ${name}`) ?? '' });
  });
  const movement = h(
    'select',
    { value: readSession('setting targetMovement') ?? '', name: 'targetMovement' },
    h('option', { value: '' }, 'To one of eight neighbours'),
    h('option', { value: OFFSETS }, 'By a row and a column offset'),
  );
  const deal = async (): Promise<null> => {
    if (!mayDrop(current)) return null;
    for (const { name, value } of [...boxes, movement]) writeSession(`setting ${name}`, value);
    const settings: Settings = {};
    for (const [index, [name]] of NUMBERS.entries()) {
      if (boxes[index].value !== '') settings[name] = boxes[index].valueAsNumber;
    }
    if (movement.value === OFFSETS) settings.targetMovement = OFFSETS;
    await startGame(KIND, dealRequest(settings), signal);
    navigate(GAME_HASH);
    return null;
  };
  const fields = div(
    'fields',
    ...boxes.map((box, index) => named(box.name, { element: field(NUMBERS[index][1], box) }).element),
  );
  return form(deal, fields, field('Targets move', movement), div('row', submit('Deal')));
}

export async function dealPage({ signal }: PageContext): Promise<HTMLElement> {
  // Any request tells whether this server wants a token, before the user fills in the form.
  await get('/v1/collections', { query: { limit: 1 }, signal });
  const [kinds, current] = await Promise.all([fetchKinds(signal), resumeGame(KIND, signal)]);
  const rules = RULES.map(([picture, words]) => div('rule', tile(picture), h('p', {}, words)));
  const resume = current?.game.status === 'playing' && link(GAME_HASH, 'button', 'Back to your game');
  const kind = kindNamed(kinds, KIND);
  return frontPage(
    kinds,
    kind,
    div('split', card('Deal a game', dealForm(kind, current?.game, signal)), card('Rules', ...rules, resume)),
  );
}

export async function chaserGamePage({ signal }: PageContext): Promise<HTMLElement> {
  const opened = (await resumeGame(KIND, signal)) ?? (await startGame(KIND, dealRequest({}), signal));
  const { rows, cols, chaser } = opened.game;
  return page(
    {
      title: 'CHASER',
      breadcrumbs: [['Play', '#/play']],
      note: `${rows} × ${cols}, seed ${chaser?.seed ?? ''}`,
      aside: link(DEAL_HASH, 'button quiet', 'New deal'),
    },
    new GamePanel(opened, CHASER, signal).element,
  );
}
