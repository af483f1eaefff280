import { emitKeypressEvents, type Key as Keypress } from 'node:readline';
import { PassThrough } from 'node:stream';
import { ControlKey, Direction } from '../../engine/keys';
import { isSeparator } from '../../engine/notation';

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
