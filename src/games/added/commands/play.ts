import { Command, Option } from 'commander';
import { plural } from '../../../engine/feedback';
import { Status } from '../../../engine/position';
import { wholeNumber } from '../../../platform/cli/options';
import { newSeed } from '../../../platform/ids';
import { type GameConsole, playAtConsole, QUIT } from '../../../play/commands/console';
import type { Setting } from '../module';
import { AddedPosition } from '../position';
import { RANDOM_OPPONENT, type Rules } from '../rules';
import { wordsOf } from '../settings';
import { ACTION_CONTROLS } from './action-controls';

export function playAddedCommand(rules: Rules): Command {
  const { kind, description, settings = {} } = rules.module;
  const command = new Command(kind).description(description);
  for (const [name, setting] of Object.entries(settings)) command.addOption(optionFor(name, setting));
  if (rules.opponents) {
    command
      .addOption(
        new Option('--opponent <name>', 'who plays the other seat')
          .choices(rules.opponents)
          .default(RANDOM_OPPONENT),
      )
      .option('--seat <1|2>', 'which player you are', wholeNumber(1, 2), 1);
  }
  return command
    .option('--seed <n>', 'the deal (default: a random one)', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .action(({ seed = newSeed(), ...request }: { seed?: number }) => {
      const start = AddedPosition.dealRequest(rules, request, { seed });
      return playAtConsole(start, consoleOf(start, seed));
    });
}

/** A value of the wrong type is passed on as text, for the rules to refuse as they do over HTTP. */
function optionFor(name: string, setting: Setting): Option {
  const { default: example, description = '' } = setting;
  const range = 'min' in setting && 'max' in setting ? ` From ${setting.min} to ${setting.max}.` : '';
  const flag = `--${wordsOf(name).replaceAll(' ', '-')}`;
  const isList = typeof example === 'object';
  const value = typeof example === 'boolean' ? '<true|false>' : '<value>';
  const option = new Option(`${flag} ${isList ? '<text...>' : value}`, description + range).default(example);
  // Commander would take --no-walls for the opposite of --walls.
  option.negate = false;
  if (typeof example === 'number') {
    option.argParser((text) => (/^-?[\d.]+$/.test(text) ? Number(text) : text));
  }
  if (typeof example === 'boolean') {
    option.argParser((text) => (/^(true|false)$/.test(text) ? text === 'true' : text));
  }
  return option;
}

function consoleOf({ rules, setup: { seating } }: AddedPosition, seed: number): GameConsole<AddedPosition> {
  const against = seating ? `: you are player ${seating.seat}, against ${seating.opponent}` : '';
  return {
    heading: `${rules.module.title}, seed ${seed}${against}`,
    controls: rules.hasOwnActions ? ACTION_CONTROLS : undefined,
    statusLine: ({ cursor, position: { replies = [] } }) =>
      `Moves: ${cursor.step}\n${replies.length > 0 ? `Your opponent played: ${replies.join(', ')}\n` : ''}`,
    ending({ position: { status }, cursor }) {
      if (status === Status.Won) return `You win, in ${plural(cursor.step, 'move')}!`;
      if (status === Status.Draw) return 'It is a draw.';
      return status === Status.Lost ? 'You lose.' : QUIT;
    },
  };
}
