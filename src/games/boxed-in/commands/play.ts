import { Command, Option } from 'commander';
import { formatCount, LIMITS } from '../../../engine/limits';
import { readUserFile } from '../../../platform/cli/files';
import { wholeNumber } from '../../../platform/cli/options';
import { invalid } from '../../../platform/errors';
import { newSeed } from '../../../platform/ids';
import { playAtConsole } from '../../../play/commands/console';
import { boxedInConsole, chaserConsole } from '../../chaser/commands/play';
import { CHASER_DEFAULTS, type ChaserSettings, dealChaser } from '../../chaser/rules/deal';
import { TargetMovement } from '../../chaser/rules/turn';
import { describeRejection, readCollection } from '../levels/read';
import { starterCollection } from '../levels/starter';
import { BoxedIn } from '../rules/position';
import { initialiseRoom, type Room } from '../rules/room';

interface BoxedInFlags {
  readonly level?: number;
  readonly layout?: string;
  readonly rows?: number;
  readonly cols?: number;
}

interface ChaserFlags extends ChaserSettings {
  readonly seed?: number;
}

interface NamedRoom {
  readonly title: string;
  readonly room: Room;
}

const side = wholeNumber(1, LIMITS.side);

export function playCommand(): Command {
  return new Command('play')
    .description('Play a game in the terminal, with no server.')
    .addCommand(boxedInCommand())
    .addCommand(chaserCommand());
}

function boxedInCommand(): Command {
  return new Command('boxed-in')
    .description('Push every box (O) onto a target (*).')
    .argument('[file]', 'an .xsb, .sok, .txt or .slc file (default: the starter levels)')
    .option('--level <n>', 'the level, counted from 1 (default: 1)', wholeNumber(1, LIMITS.levelsPerFile))
    .addOption(new Option('--layout <digits>', "a room in the course's digits").conflicts('level'))
    .option('--rows <n>', 'the height of --layout', side)
    .option('--cols <n>', 'the width of --layout', side)
    .action(async (file: string | undefined, flags: BoxedInFlags) => {
      const isSpeltOut = (flags.layout ?? flags.rows ?? flags.cols) !== undefined;
      const { title, room } = isSpeltOut ? roomFromDigits(file, flags) : await findLevel(file, flags.level);
      await playAtConsole(BoxedIn.fromRoom(room), boxedInConsole(title));
    });
}

function chaserCommand(): Command {
  const { rows, cols, obstacles, targets, energy, targetMovement } = CHASER_DEFAULTS;
  const movement = new Option('--target-movement <rule>', 'how a target picks a cell');
  return new Command('chaser')
    .description('Arrest every target (T) before your energy runs out.')
    .option('--rows <n>', "the board's height", side, rows)
    .option('--cols <n>', "the board's width", side, cols)
    .option('--obstacles <n>', 'how many obstacles', wholeNumber(0, LIMITS.side ** 2), obstacles)
    .option('--targets <n>', 'how many targets', wholeNumber(1, LIMITS.chaserTargets), targets)
    .option('--energy <n>', 'the energy at the start', wholeNumber(2, LIMITS.chaserEnergy), energy)
    .addOption(movement.choices(Object.values(TargetMovement)).default(targetMovement))
    .option('--seed <n>', 'the deal (default: a random one)', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .action(({ seed = newSeed(), ...settings }: ChaserFlags) =>
      playAtConsole(dealChaser(settings, { seed }), chaserConsole(seed)),
    );
}

function roomFromDigits(file: string | undefined, { layout, rows, cols }: BoxedInFlags): NamedRoom {
  if (file !== undefined) throw invalid('--layout', 'does not go with a file, nor do --rows and --cols');
  if (layout === undefined || rows === undefined || cols === undefined) {
    throw invalid('--layout', 'give --layout, --rows and --cols together');
  }
  return { title: '', room: initialiseRoom(layout, rows, cols) };
}

async function findLevel(file: string | undefined, index = 1): Promise<NamedRoom> {
  const { levels, rejected } =
    file === undefined ? starterCollection() : readCollection(await readUserFile(file));
  const level = levels.find((each) => each.index === index);
  if (level) return { ...level, title: level.title || `level ${index}` };
  const rejection = rejected.find((each) => each.index === index);
  const last = formatCount(levels.length + rejected.length);
  throw invalid('--level', rejection ? describeRejection(rejection) : `the last level is ${last}`);
}
