import path from 'node:path';
import { Command, Option } from 'commander';
import { readUserFile, writeResult } from '../../../platform/cli/files';
import { Progress, printError } from '../../../platform/cli/terminal';
import { invalid, Refusal } from '../../../platform/errors';
import type { LevelCollection } from '../levels/collection';
import { describeRejection, readCollection } from '../levels/read';
import { CollectionFormat, writeCollection } from '../levels/write';

interface ConvertOptions {
  readonly to: CollectionFormat;
  readonly out?: string;
}

export function convertCommand(): Command {
  return new Command('convert')
    .description('Write a level file in another format.')
    .argument('<file>', 'an .xsb, .sok, .txt or .slc file')
    .addOption(
      new Option('--to <format>', "the format to write; json has each level's course layout digits")
        .choices(Object.values(CollectionFormat))
        .makeOptionMandatory(),
    )
    .option('--out <file>', 'write to this file instead of standard output')
    .action(convert);
}

async function convert(file: string, { to, out }: ConvertOptions): Promise<void> {
  if (out !== undefined && path.resolve(out) === path.resolve(file)) {
    throw invalid(
      '--out',
      `would overwrite ${file}, and lose its notes and broken levels; name another file`,
    );
  }
  const collection = await readLevelFile(file);
  for (const rejected of collection.rejected) printError(`${file}: ${describeRejection(rejected)}`);
  await writeResult(writeCollection(collection, to), out);
  if (out !== undefined || collection.rejected.length > 0) {
    const { levels, rejected } = collection;
    printError(`Converted ${levels.length} of ${levels.length + rejected.length} levels.`);
  }
}

/** Reads a level file that a user named, with progress on standard error. */
export async function readLevelFile(file: string): Promise<LevelCollection> {
  const bytes = await readUserFile(file);
  const progress = new Progress(`Reading ${file}`);
  try {
    return readCollection(bytes, { onProgress: (done, total) => progress.update(done, total) });
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, `${file}: ${error.message}`) : error;
  } finally {
    progress.clear();
  }
}
