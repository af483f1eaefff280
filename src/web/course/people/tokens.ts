import { ApiError, post, remove } from '../../api/client.js';
import { readSession, writeSession } from '../../api/session.js';
import type { Person, Schemas } from '../../api/types.js';
import { card, muted, notice, offer } from '../../ui/components.js';
import { button, confirmButton, copyable, ResultArea, saveFile } from '../../ui/controls.js';
import { type Child, div, h } from '../../ui/dom.js';
import { count } from '../../ui/format.js';
import { icon } from '../../ui/icons.js';
import { navigateWith } from '../../ui/navigation.js';
import { explainClash } from '../effect.js';
import { nameWithDetails } from './names.js';

type Issued = Pick<Schemas['IssuedTokens'], 'students'>;

const BYTE_ORDER_MARK = '\uFEFF';
/** Set in the tab from when tokens are asked for until they are saved, so that it outlasts a reload. */
const AWAITING_TOKENS = 'awaiting tokens';

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
function csvCell(text: string | null): string {
  const inert = text?.replace(/^(?=[\t\r]|\s*[=+\-@＝＋－＠])/, "'") ?? '';
  return `"${inert.replaceAll('"', '""')}"`;
}

/** Saves the new tokens for a mail merge. The mark tells Excel that the file is UTF-8. */
function saveTokens({ students }: Issued): void {
  const rows = students.flatMap(({ name, email, studentNumber, token, login }) =>
    token === undefined ? [] : [[name, email, studentNumber, token, login]],
  );
  if (rows.length === 0) return;
  const lines = [['name', 'email', 'studentNumber', 'token', 'login'], ...rows].map(
    (row) => `${row.map(csvCell).join(',')}\r\n`,
  );
  saveFile('tokens.csv', new Blob([BYTE_ORDER_MARK, lines.join('')], { type: 'text/csv' }));
}

/** Tokens are told only once, so their file is saved without waiting to be asked. */
export async function receiveTokens<Answer extends Issued>(ask: () => Promise<Answer>): Promise<Answer> {
  const earlier = readSession(AWAITING_TOKENS) ?? '';
  writeSession(AWAITING_TOKENS, 'yes');
  const answer = await ask().catch((error: unknown) => {
    if (error instanceof ApiError && error.problem && error.status < 500) {
      writeSession(AWAITING_TOKENS, earlier);
      throw error;
    }
    throw new Error('No answer came, but the change may have been stored. Reload this page to find out.');
  });
  saveTokens(answer);
  writeSession(AWAITING_TOKENS, '');
  return answer;
}

export function savedTokensNotice(done: string, issued: Issued): HTMLElement {
  return offer(
    'good',
    `${done} The new tokens are in tokens.csv. Keep it: they cannot be shown again.`,
    button('', () => saveTokens(issued), icon('download'), 'Download again'),
  );
}

/** As `confirmButton`, with a question that comes from a dry run. */
function replaceButton(text: string, ask: () => Promise<string>, replace: () => Promise<Child>): HTMLElement {
  const resultArea = new ResultArea();
  const askFirst = async (): Promise<Child> => confirm(await ask()) && replace();
  const press = (): void => void resultArea.run(() => askFirst().catch(explainClash));
  return div('stack', div('row', button('', press, text)), resultArea.element);
}

function reissueButton(): HTMLElement {
  const body = { unused: true };
  const reissue = async (): Promise<null> => {
    const issued = await receiveTokens(() => post('/v1/students/tokens', { body }));
    const { length } = issued.students;
    return navigateWith(
      length > 0
        ? savedTokensNotice(`Replaced ${count(length, 'token')}.`, issued)
        : notice('info', 'No token is unused.'),
    );
  };
  const ask = async (): Promise<string> => {
    const { students } = await post('/v1/students/tokens', { query: { dryRun: true }, body });
    return `Replace every token that has never been used? ${count(students.length, 'token')} will stop working, including any that you have sent out.`;
  };
  return replaceButton('Replace unused tokens', ask, reissue);
}

export function unusedTokensWarning(words: string): HTMLElement {
  return notice('warn', div('stack', h('p', {}, words), reissueButton()));
}

export function lostTokensWarning(): HTMLElement | false {
  if (!readSession(AWAITING_TOKENS)) return false;
  return unusedTokensWarning(
    'This tab asked for tokens, but was interrupted before they came. If the students are listed below, their tokens are lost, so give them new ones.',
  );
}

export function unusedTokensCard(students: readonly Person[]): HTMLElement | false {
  const { length } = students.filter(
    ({ hasToken, tokenUsed, withdrawn }) => hasToken && !tokenUsed && !withdrawn,
  );
  if (length === 0) return false;
  const words = `${count(length, 'student has', 'students have')} never used their token. If tokens.csv is lost, make a new one.`;
  return card('Unused tokens', muted(words), reissueButton());
}

export function newTokenNotice({ name, token }: Schemas['PersonWithToken']): HTMLElement {
  const words = h('p', {}, `Here is the new token of ${name}. It is shown only this once.`);
  return notice('good', div('stack', words, copyable(token, 'the token')));
}

export function tokenCard(person: Person): HTMLElement {
  const options = { path: { id: person.id }, ifVersion: person.version };
  const who = nameWithDetails(person);
  const ask = async (): Promise<string> => {
    const { tokensStopped, tokenUsed } = await post('/v1/people/{id}/token', {
      ...options,
      query: { dryRun: true },
    });
    const old = `The old one ${tokenUsed ? 'is in use, and' : 'has never been used, and'} stops working at once.`;
    return `Give ${who} a new token? ${tokensStopped ? old : 'They have none that works now.'}`;
  };
  const replace = async (): Promise<null> =>
    navigateWith(newTokenNotice(await post('/v1/people/{id}/token', options)));
  const revoke = async (): Promise<null> => {
    await remove('/v1/people/{id}/token', options);
    return navigateWith(notice('good', `The token of ${person.name} is revoked.`));
  };
  const state = person.hasToken
    ? 'A lost token cannot be shown again, only replaced.'
    : 'Their token is revoked.';
  return card(
    'Token',
    muted(`${state} Games and marks stay.`),
    div(
      'row',
      replaceButton('Replace the token', ask, replace),
      person.hasToken &&
        confirmButton('Revoke the token', `Shut ${who} out until you give them a new token?`, () =>
          revoke().catch(explainClash),
        ),
    ),
  );
}
