import { get, post } from '../../api/client.js';
import { recall, remember } from '../../api/session.js';
import type { Schemas, WatchedGame } from '../../api/types.js';
import { field, form, submit } from '../../ui/controls.js';
import { div, h, link } from '../../ui/dom.js';
import { count, formatNumber } from '../../ui/format.js';
import { card, page, stat, tile } from '../../ui/components.js';
import { go, type Visit } from '../../ui/navigation.js';
import { frontPage } from '../../play/front-page.js';
import { GameTable, type Variant } from '../../play/game-panel.js';
import { resumeGame, startGame } from '../../play/saved-games.js';

const SLOT = 'chaser';
const DEAL_HASH = '#/play/chaser';
const GAME_HASH = '#/play/chaser/game';

/** The label and the server's default for each number. An empty box leaves the choice to the server. */
const NUMBERS = [
  ['rows', 'Rows', '10'],
  ['cols', 'Columns', '10'],
  ['obstacles', 'Obstacles', '15'],
  ['targets', 'Targets', '5'],
  ['energy', 'Energy', '20'],
  ['seed', 'Seed', 'Random'],
] as const satisfies readonly (readonly [keyof Schemas['ChaserRequest'], string, string])[];

const RULES = [
  ['chaser', 'Each turn costs you 1 energy, even a blocked one.'],
  ['quarry', 'Step onto a target to arrest it and gain 10. Targets wander.'],
  ['obstacle', 'Obstacles block you and the targets alike.'],
];

function endingOf({ status, turn }: WatchedGame): string {
  if (status === 'won') return `All arrested in ${count(turn, 'move')}.`;
  return status === 'lost' ? 'Out of energy.' : 'You quit this game.';
}

const CHASER: Variant = {
  goal: 'Arrest every target. Move with WASD or the arrows.',
  figures: ({ chaser }) => [
    stat('Energy', formatNumber(chaser?.energy ?? null)),
    stat('Targets left', formatNumber(chaser?.targetsLeft ?? null)),
  ],
  ending: (game) => ({ words: endingOf(game), onward: link(DEAL_HASH, 'button primary', 'Deal another') }),
};

function dealForm(signal: AbortSignal): HTMLElement {
  const boxes = NUMBERS.map(([name, , placeholder]) =>
    h('input', { type: 'number', name, placeholder, value: recall(`setting ${name}`) ?? '' }),
  );
  const movement = h(
    'select',
    { value: recall('setting targetMovement') ?? '', name: 'targetMovement' },
    h('option', { value: '' }, 'To one of eight neighbours'),
    h('option', { value: 'offsets' satisfies Schemas['TargetMovement'] }, 'By a row and a column offset'),
  );
  const deal = async (): Promise<null> => {
    for (const { name, value } of [...boxes, movement]) remember(`setting ${name}`, value);
    const given = boxes
      .filter(({ value }) => value !== '')
      .map((box) => [box.name, box.valueAsNumber] as const);
    const settings = { ...Object.fromEntries(given), targetMovement: movement.value || undefined };
    await startGame(SLOT, post('v1/chaser/games', settings), signal);
    go(GAME_HASH);
    return null;
  };
  const fields = div('fields', ...boxes.map((box, index) => field(NUMBERS[index][1], box)));
  return form(deal, fields, field('Targets move', movement), div('row', submit('Deal')));
}

export async function dealPage({ signal }: Visit): Promise<HTMLElement> {
  // Any request tells whether this server wants a token, before the user fills in the form.
  await get('v1/collections?limit=1', signal);
  const current = await resumeGame(SLOT, signal);
  const rules = RULES.map(([picture, words]) => div('rule', tile(picture), h('p', {}, words)));
  const resume = current?.game.status === 'playing' && link(GAME_HASH, 'button', 'Back to your game');
  return frontPage(
    'CHASER',
    div('split', card('Deal a game', dealForm(signal)), card('Rules', ...rules, resume)),
  );
}

export async function chaserGamePage({ signal }: Visit): Promise<HTMLElement> {
  const opened = (await resumeGame(SLOT, signal)) ?? (await startGame(SLOT, post('v1/chaser/games'), signal));
  const { rows, cols, chaser } = opened.game;
  return page(
    {
      title: 'CHASER',
      trail: [['Play', '#/play']],
      note: `${rows} × ${cols}, seed ${chaser?.seed ?? ''}`,
      aside: link(DEAL_HASH, 'button quiet', 'New deal'),
    },
    new GameTable(opened, CHASER, signal).element,
  );
}
