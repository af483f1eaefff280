import { createInterface, type Key as Keypress } from 'node:readline';
import { ControlKey } from '../../../engine/keys';
import { actionMove } from '../../../engine/line';
import type { Position } from '../../../engine/position';
import { excerpt } from '../../../platform/text/excerpt';
import { ARROWS, type Controls, type Input, isInteractive, RESTART } from '../../../play/commands/console';

// A command starts with a comma, which no action has.
const COMMANDS = new Map<string, (position: Position) => Input>([
  [',undo', () => ControlKey.Undo],
  [',restart', () => RESTART],
  [',quit', () => ControlKey.Quit],
  [',actions', (position) => ({ remark: actionsOf(position).join(', ') })],
]);
const COMMAND_LIST = [...COMMANDS.keys()].join(' ');

/** How many characters of the legal actions a prompt shows. */
const LIST_LENGTH = 56;

/** For a game with actions of its own: a line holds one or more of them, or a command. */
export const ACTION_CONTROLS: Controls = {
  prompt: (position) => `Actions: ${briefly(actionsOf(position))}\nType an action, or one of ${COMMAND_LIST}`,

  async *read(current) {
    for await (const line of readLines(current)) {
      if (line.startsWith(',')) {
        const command = COMMANDS.get(line.toLowerCase());
        yield command?.(current()) ?? { remark: `${excerpt(line)} is not one of ${COMMAND_LIST}` };
        continue;
      }
      for (const action of line.split(/\s*,\s*/).filter(Boolean)) {
        const isLegal = actionsOf(current()).includes(action);
        yield isLegal ? actionMove(action) : { remark: `${excerpt(action)} is not a legal action.` };
      }
    }
  },
};

/** As they can be typed. */
function actionsOf(position: Position): string[] {
  return position.actions().map((action) => action.trim());
}

function briefly(actions: readonly string[]): string {
  const all = actions.join(', ');
  if (all.length <= LIST_LENGTH) return all || 'none';
  return `${all.slice(0, all.lastIndexOf(',', LIST_LENGTH))}, ... (${actions.length} in all)`;
}

/** On an empty line, an arrow key enters the action for its direction, such as `w` or `up`, if that is legal. */
async function* readLines(current: () => Position): AsyncGenerator<string> {
  const output = isInteractive() ? process.stdout : undefined;
  const lines = createInterface({ input: process.stdin, output, historySize: 0 });
  process.stdin.on('keypress', (_text: unknown, { name = '' }: Keypress) => {
    if (!ARROWS[name] || lines.line !== '') return;
    const action = actionsOf(current()).find((each) => [ARROWS[name], name].includes(each.toLowerCase()));
    if (action) lines.write(`${action}\n`);
  });
  try {
    lines.prompt();
    for await (const line of lines) {
      yield line.trim();
      lines.prompt();
    }
  } finally {
    lines.close();
  }
}
