import { Command, Option } from 'commander';
import { LIMITS } from '../../../engine/limits';
import { Notation } from '../../../engine/notation';
import { Status } from '../../../engine/position';
import { readUserFile } from '../../../platform/cli/files';
import { encodingOption, wholeNumber } from '../../../platform/cli/options';
import { invalid } from '../../../platform/errors';
import { formatCount } from '../../../platform/limits';
import { type GameConsole, playAtConsole, QUIT } from '../../../play/commands/console';
import { MAX_LEVELS_PER_FILE } from '../levels/collection';
import { describeRejection, readCollection, starterCollection } from '../levels/read';
import { formatLine } from '../rules/notation';
import { BoxedIn } from '../rules/position';
import { initialiseRoom, type Room } from '../rules/room';

interface BoxedInFlags {
  readonly level?: number;
  readonly encoding?: string;
  readonly layout?: string;
  readonly rows?: number;
  readonly cols?: number;
}

interface NamedRoom {
  readonly title: string;
  readonly room: Room;
}

const side = wholeNumber(1, LIMITS.side);

export function playBoxedInCommand(): Command {
  return new Command('boxed-in')
    .description('Push every box (O) onto a target (*).')
    .argument('[file]', 'an .xsb, .sok, .txt or .slc file (default: the starter levels)')
    .option('--level <n>', 'the level, counted from 1 (default: 1)', wholeNumber(1, MAX_LEVELS_PER_FILE))
    .addOption(new Option('--layout <digits>', "a room in the course's digits").conflicts('level'))
    .option('--rows <n>', 'the height of --layout', side)
    .option('--cols <n>', 'the width of --layout', side)
    .addOption(encodingOption('the file'))
    .action(async (file: string | undefined, flags: BoxedInFlags) => {
      const isSpeltOut = (flags.layout ?? flags.rows ?? flags.cols) !== undefined;
      const { title, room } = isSpeltOut ? roomFromDigits(file, flags) : await findLevel(file, flags);
      await playAtConsole(BoxedIn.fromRoom(room), boxedInConsole(title));
    });
}

function roomFromDigits(file: string | undefined, { layout, rows, cols }: BoxedInFlags): NamedRoom {
  if (file !== undefined) throw invalid('--layout', 'does not go with a file, nor do --rows and --cols');
  if (layout === undefined || rows === undefined || cols === undefined) {
    throw invalid('--layout', 'give --layout, --rows and --cols together');
  }
  return { title: '', room: initialiseRoom(layout, rows, cols) };
}

async function findLevel(
  file: string | undefined,
  { level: index = 1, encoding }: BoxedInFlags,
): Promise<NamedRoom> {
  const { levels, rejected } =
    file === undefined ? starterCollection() : readCollection(await readUserFile(file), { encoding });
  const level = levels.find((each) => each.index === index);
  if (level) return { ...level, title: level.title || `level ${index}` };
  const rejection = rejected.find((each) => each.index === index);
  const last = formatCount(levels.length + rejected.length);
  throw invalid('--level', rejection ? describeRejection(rejection) : `the last level is ${last}`);
}

function boxedInConsole(title: string): GameConsole<BoxedIn> {
  return {
    heading: title === '' ? 'Boxed In' : `Boxed In: ${title}`,
    statusLine: ({ cursor }) => `Moves: ${cursor.step}\n`,
    ending(timeline) {
      const line = formatLine(timeline.movesBetween(0, timeline.cursor.step), Notation.Course);
      const verdict = timeline.position.status === Status.Won ? 'You win! Every target holds a box.' : QUIT;
      return line === '' ? verdict : `${verdict}\nYour moves: ${line}`;
    },
  };
}
