// A student's program, of the quality that its argument names. It prints how each game stands when it leaves it.
const { GRIDREF_URL, GRIDREF_TOKEN, GRIDREF_ASSIGNMENT } = process.env;
const quality = process.argv[2];
const STEPS = { w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1] };
const BACK = { w: 's', a: 'd', s: 'w', d: 'a' };
const DIGITS = { wall: '1', targets: '246', boxes: '34' };

async function call(path, body) {
  const response = await fetch(`${GRIDREF_URL}/v1/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${GRIDREF_TOKEN}` },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** The shortest keys from `start` to a goal, if there are any. `move` gives undefined where it is blocked. */
function search(start, move, isGoal) {
  const paths = new Map([[JSON.stringify(start), '']]);
  for (const [text, path] of paths) {
    const state = JSON.parse(text);
    if (isGoal(state)) return path;
    for (const key of Object.keys(STEPS)) {
      const next = JSON.stringify(move(state, STEPS[key]));
      if (next && !paths.has(next)) paths.set(next, path + key);
    }
  }
}

function solveRoom({ cols, player, boxedIn: { layout } }) {
  const cellsOf = (digits) => [...layout].flatMap((digit, cell) => (digits.includes(digit) ? [cell] : []));
  const targets = cellsOf(DIGITS.targets);
  const move = ([person, ...boxes], [down, right]) => {
    const ahead = person + down * cols + right;
    const beyond = 2 * ahead - person;
    if (layout[ahead] === DIGITS.wall) return undefined;
    if (boxes.includes(ahead) && (layout[beyond] === DIGITS.wall || boxes.includes(beyond))) return undefined;
    return [ahead, ...boxes.map((box) => (box === ahead ? beyond : box)).sort()];
  };
  const isWon = ([, ...boxes]) => targets.every((target) => boxes.includes(target));
  return search([player.row * cols + player.col, ...cellsOf(DIGITS.boxes)], move, isWon);
}

/** A step aside and back again, which wastes two moves. */
function detour({ board, player: { row, col }, legalMoves }) {
  const key = legalMoves.find((each) => board[row + STEPS[each][0]][col + STEPS[each][1]] !== 'O');
  return key ? key + BACK[key] : '';
}

/** A target may slip diagonally to where the player cannot follow, and then any move will do. */
function towardsTarget({ board, player, legalMoves }) {
  const move = ([row, col], [down, right]) =>
    (board[row + down]?.[col + right] ?? '#') === '#' ? undefined : [row + down, col + right];
  return (
    search([player.row, player.col], move, ([row, col]) => board[row][col] === 'T')?.[0] ?? legalMoves[0]
  );
}

async function play(gameId, place) {
  const send = (moves) => call(`games/${gameId}/moves`, { moves });
  let game = await call(`games/${gameId}`);
  if (game.boxedIn) return send((quality === 'partly-right' ? detour(game) : '') + solveRoom(game));
  const spared = quality === 'partly-right' && place > 5 ? game.chaser.targetsLeft - 1 : 0;
  while (game.status === 'playing' && game.chaser.targetsLeft > spared) {
    game = await send(towardsTarget(game));
  }
  return game;
}

const attempt = await call(`assignments/${GRIDREF_ASSIGNMENT}/attempts`, {});
for (const [place, { task, gameId, par }] of attempt.games.entries()) {
  if (quality === 'crashing' && task === 'own') throw new Error('A bug.');
  if (quality === 'hanging' && task === 'hunt') {
    console.error('Hanging.');
    await new Promise((resolve) => setTimeout(resolve, 3_600_000));
  }
  const { status, turn } = await play(gameId, place);
  console.log(JSON.stringify({ task, par, status, turn }));
}
await call(`attempts/${attempt.id}/finish`, {});
