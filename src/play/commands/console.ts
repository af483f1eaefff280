import { emitKeypressEvents, type Key as Keypress } from 'node:readline';
import { PassThrough } from 'node:stream';
import { ControlKey, Direction, DIRECTIONS, type Key, keyTable } from '../../engine/keys';
import { isSeparator } from '../../engine/notation';
import { type Position, Status } from '../../engine/position';
import { Timeline } from '../../engine/timeline';
import { print } from '../../platform/cli/terminal';

/** What one game prints round its board. */
export interface GameConsole {
  readonly heading: string;
  readonly statusLine: (timeline: Timeline) => string;
  readonly ending: (timeline: Timeline) => string;
}

const KEYS = keyTable<Key>([...DIRECTIONS, ControlKey.Undo, ControlKey.Quit]);
export const QUIT = 'You quit. Goodbye.';

const RESTART = 'r';
const PROMPT = 'Move with W, A, S or D (Z undo, R restart, Q quit):';
const CLEAR_SCREEN = '\x1b[H\x1b[J';

/** Shows the board and takes a key, until the game ends, the player quits or the input runs out. */
export async function playAtConsole(start: Position, game: GameConsole): Promise<void> {
  const redraws = process.stdin.isTTY && process.stdout.isTTY;
  let timeline = Timeline.from(start);
  const isPlaying = (): boolean => timeline.position.status === Status.Playing;
  const show = (): void => {
    if (redraws) process.stdout.write(CLEAR_SCREEN);
    print(redraws ? `${game.heading}\n` : '');
    print(timeline.position.text(false) + game.statusLine(timeline) + (isPlaying() ? PROMPT : ''));
  };

  if (!redraws) print(game.heading);
  show();
  for await (const letter of isPlaying() ? readKeys(process.stdin) : []) {
    const key = KEYS.get(letter);
    if (key === ControlKey.Quit) break;
    if (key !== undefined) {
      timeline.press(key);
    } else if (letter.toLowerCase() === RESTART) {
      timeline = Timeline.from(start);
    } else {
      if (!redraws) print(`${JSON.stringify(letter)} is not a key.`);
      continue;
    }
    show();
    if (!isPlaying()) break;
  }
  print(game.ending(timeline));
}

const ARROWS: Partial<Record<string, Direction>> = {
  up: Direction.Up,
  left: Direction.Left,
  down: Direction.Down,
  right: Direction.Right,
};

/** One letter at a time: as it is pressed at a terminal, or as it arrives down a pipe. */
export async function* readKeys(input: NodeJS.ReadStream): AsyncGenerator<string> {
  try {
    for await (const text of input.isTTY ? keyPresses(input) : input.setEncoding('utf8')) {
      for (const letter of String(text)) if (!isSeparator(letter)) yield letter;
    }
  } finally {
    if (input.isTTY) input.setRawMode(false).pause();
  }
}

function keyPresses(terminal: NodeJS.ReadStream): PassThrough {
  const letters = new PassThrough({ encoding: 'utf8' });
  emitKeypressEvents(terminal);
  terminal.setRawMode(true);
  terminal.on('keypress', (text: string | undefined, { name = '', ctrl }: Keypress) => {
    // In raw mode, Ctrl-C and Ctrl-D are keys like any other.
    const isQuit = ctrl && ['c', 'd'].includes(name);
    letters.write(isQuit ? ControlKey.Quit : (ARROWS[name] ?? text ?? ''));
  });
  terminal.on('end', () => letters.end());
  return letters;
}
