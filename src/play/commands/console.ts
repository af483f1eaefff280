import { emitKeypressEvents, type Key as Keypress } from 'node:readline';
import { PassThrough } from 'node:stream';
import { ControlKey, Direction, DIRECTIONS, type Key, keyTable } from '../../engine/keys';
import { isSeparator } from '../../engine/notation';
import { type Position, type PositionOf, Status } from '../../engine/position';
import { Timeline } from '../../engine/timeline';
import { print } from '../../platform/cli/terminal';

/** What one game prints round its board. */
export interface GameConsole<P extends PositionOf<P>> {
  readonly heading: string;
  readonly statusLine: (timeline: Timeline<P>) => string;
  readonly ending: (timeline: Timeline<P>) => string;
  /** The default is a letter for each move. */
  readonly controls?: Controls;
}

/** How a player gives moves. */
export interface Controls {
  prompt(position: Position): string;
  /** Each input is acted on before the next is read. */
  read(current: () => Position): AsyncIterable<Input>;
}

export const RESTART = 'r';

/** What the player asked for, or what to tell them instead. */
export type Input = Key | typeof RESTART | { readonly remark: string };

export const QUIT = 'You quit. Goodbye.';

const KEYS = keyTable<Key>([...DIRECTIONS, ControlKey.Undo, ControlKey.Quit]);
const CLEAR_SCREEN = '\x1b[H\x1b[J';

const KEY_CONTROLS: Controls = {
  prompt: () => 'Move with W, A, S or D (Z undo, R restart, Q quit):',

  async *read() {
    for await (const letter of readKeys(process.stdin)) {
      const key = letter.toLowerCase() === RESTART ? RESTART : KEYS.get(letter);
      if (key !== undefined) yield key;
      else if (!isInteractive()) yield { remark: `${JSON.stringify(letter)} is not a key.` };
    }
  },
};

export function isInteractive(): boolean {
  return process.stdin.isTTY && process.stdout.isTTY;
}

/** Shows the board and takes a move, until the game ends, the player quits or the input runs out. */
export async function playAtConsole<P extends PositionOf<P>>(start: P, game: GameConsole<P>): Promise<void> {
  const { controls = KEY_CONTROLS } = game;
  const redraws = isInteractive();
  let timeline = Timeline.from(start);
  const isPlaying = (): boolean => timeline.position.status === Status.Playing;
  const show = (): void => {
    const { position } = timeline;
    if (redraws) process.stdout.write(CLEAR_SCREEN);
    print(redraws ? `${game.heading}\n` : '');
    print(position.text(false) + game.statusLine(timeline) + (isPlaying() ? controls.prompt(position) : ''));
  };

  if (!redraws) print(game.heading);
  show();
  for await (const input of isPlaying() ? controls.read(() => timeline.position) : []) {
    if (input === ControlKey.Quit) break;
    if (typeof input === 'object') {
      print(input.remark);
      continue;
    }
    if (input === RESTART) timeline = Timeline.from(start);
    else timeline.press(input);
    show();
    if (!isPlaying()) break;
  }
  print(game.ending(timeline));
}

export const ARROWS: Partial<Record<string, Direction>> = {
  up: Direction.Up,
  left: Direction.Left,
  down: Direction.Down,
  right: Direction.Right,
};

/** One letter at a time: as it is pressed at a terminal, or as it arrives down a pipe. */
async function* readKeys(input: NodeJS.ReadStream): AsyncGenerator<string> {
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
