// A solution of the HTTP lab on fetch. It never repeats a move whose answer was lost, but reads the game again.

import { setTimeout as sleep } from 'node:timers/promises';

const { GRIDREF_URL, GRIDREF_TOKEN, GRIDREF_ASSIGNMENT } = process.env;

/** The answer's JSON, or undefined if it was lost or was a refusal. */
async function call(method, path, body, headers) {
  const init = {
    method,
    body: JSON.stringify(body),
    headers: { Authorization: `Bearer ${GRIDREF_TOKEN}`, ...headers },
  };
  for (;;) {
    const answer = await fetch(GRIDREF_URL + path, init).catch(() => undefined);
    if (answer?.status !== 429 && answer?.status !== 503) return answer?.ok ? answer.json() : undefined;
    await sleep(1000 * answer.headers.get('Retry-After'));
  }
}

const attempt = await call('POST', `/v1/assignments/${GRIDREF_ASSIGNMENT}/attempts`);
for (const { gameId, drill } of attempt.games) {
  const path = `/v1/games/${gameId}`;
  const route = [];
  for (let query = ''; query !== null;) {
    const { items, next } = await call('GET', `${path}/route${query}`);
    route.push(...items);
    query = next && `?cursor=${next}`;
  }
  let game = await call('GET', path);
  while (game.status === 'playing') {
    // Nothing else can stop a partner. Elsewhere it is left out, to show that reading the game is enough.
    const headers = drill === 'conflict' ? { 'If-Match': `"${game.version}"` } : {};
    game =
      (await call('POST', `${path}/moves`, { moves: route[game.turn] }, headers)) ??
      (await call('GET', path));
  }
}
await call('POST', `/v1/attempts/${attempt.id}/finish`);
