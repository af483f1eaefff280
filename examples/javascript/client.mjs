// A gridref client. It needs only Node 18 or later.
//
//   node client.mjs            a practice attempt, or with no token a practice game
//   node client.mjs --submit   an attempt that counts
//
// Set GRIDREF_URL, GRIDREF_TOKEN and GRIDREF_ASSIGNMENT to what your course gave you.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const SERVER = (process.env.GRIDREF_URL || 'http://127.0.0.1:3000').replace(/\/+$/, '');
const TOKEN = process.env.GRIDREF_TOKEN;
const ASSIGNMENT = process.env.GRIDREF_ASSIGNMENT || 'lab3';
const MAX_MOVES = 200; // for one game, so that a strategy that goes round in circles still ends
const MAX_TRIES = 8; // for one request

// ---------- YOUR STRATEGY: replace this part ----------

const KINDS = ['boxed-in', 'chaser']; // the games that it can play
const STEPS = { w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1] };

/** Heads for the nearest target (T) in CHASER, or the nearest box (O) in Boxed In. */
function chooseMove(game) {
  let best = { move: game.legalMoves[0], distance: Infinity };
  for (const move of game.legalMoves) {
    const row = game.player.row + STEPS[move][0];
    const col = game.player.col + STEPS[move][1];
    for (let r = 0; r < game.rows; r++) {
      for (let c = 0; c < game.cols; c++) {
        const distance = Math.abs(row - r) + Math.abs(col - c);
        if ('TO'.includes(game.board[r][c]) && distance < best.distance) best = { move, distance };
      }
    }
  }
  return best.move;
}

// ---------- End of your strategy ----------

/** Sends a request and returns the answer. Every try has the same key, so no move is made twice. */
async function call(method, path, body) {
  const headers = { 'Content-Type': 'application/json', 'Idempotency-Key': randomUUID() };
  if (TOKEN) headers.Authorization = `Bearer ${TOKEN}`;

  let trouble;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    let wait = 0.1 * 2 ** tries;
    try {
      const signal = AbortSignal.timeout(30_000);
      const response = await fetch(SERVER + path, { method, headers, body: JSON.stringify(body), signal });
      if (response.ok) return await response.json();
      const problem = await response.json().catch(() => ({}));
      trouble = problem.detail ?? `${response.status} ${response.statusText}`;
      if (![429, 502, 503, 504].includes(response.status)) break;
      wait = Number(response.headers.get('Retry-After')) || wait;
    } catch (error) {
      trouble = error.cause?.message || error.message;
    }
    console.error(`Trying again: ${trouble}`);
    await sleep(1000 * wait);
  }
  console.error(`${method} ${SERVER}${path} failed: ${trouble}`);
  process.exit(1);
}

async function play(game) {
  if (!KINDS.includes(game.kind)) {
    console.log(`${game.kind}: passed over, as it is not in KINDS`);
    return;
  }
  console.log(`Watch it at ${SERVER}/#/watch/${game.watchId}`);
  // There is no legal move once the game is over, or if the player is walled in.
  for (let moves = 0; moves < MAX_MOVES && game.legalMoves.length > 0; moves++) {
    game = await call('POST', `/v1/games/${game.id}/moves`, { moves: chooseMove(game) });
  }
  console.log(`${game.kind}: ${game.status} at turn ${game.turn}`);
}

async function makeAttempt() {
  const practice = !process.argv.includes('--submit');
  const started = await call('POST', `/v1/assignments/${ASSIGNMENT}/attempts`, { practice });
  for (const { gameId, drill } of started.games) {
    if (drill) console.log(`${drill}: passed over, as it is a drill`);
    else await play(await call('GET', `/v1/games/${gameId}`));
  }

  const attempt = await call('POST', `/v1/attempts/${started.id}/finish`, {});
  for (const task of attempt.tasks) {
    console.log(`\n${task.id}: ${task.score} / ${task.maxScore}\n${task.feedback}`);
  }
  console.log(`\nScore: ${attempt.score} / ${attempt.maxScore}`);
  if (attempt.practice) console.log('That was practice. Add --submit to make an attempt that counts.');
}

if (TOKEN) await makeAttempt();
else await play(await call('POST', '/v1/chaser/games', {}));
