import path from 'node:path';
import { Command, Option } from 'commander';
import { readUserFile, writeResult } from '../../../platform/cli/files';
import { encodingOption } from '../../../platform/cli/options';
import { Progress, printError } from '../../../platform/cli/terminal';
import { invalid, Refusal } from '../../../platform/errors';
import type { DecodedCollection } from '../levels/collection';
import { describeRejection, readCollection } from '../levels/read';
import { CollectionFormat, writeCollection } from '../levels/write';

interface ConvertOptions {
  readonly to: CollectionFormat;
  readonly out?: string;
  readonly encoding?: string;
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
    .addOption(encodingOption('the file'))
    .action(convert);
}

async function convert(file: string, { to, out, encoding }: ConvertOptions): Promise<void> {
  if (out !== undefined && path.resolve(out) === path.resolve(file)) {
    throw invalid(
      '--out',
      `would overwrite ${file}, and lose its notes and broken levels; name another file`,
    );
  }
  const collection = await readLevelFile(file, encoding);
  for (const rejected of collection.rejected) printError(`${file}: ${describeRejection(rejected)}`);
  await writeResult(writeCollection(collection, to), out);
  if (out !== undefined || collection.rejected.length > 0) {
    const { levels, rejected } = collection;
    printError(
      `Converted ${levels.length} of ${levels.length + rejected.length} levels. The file was read as ${collection.encoding}.`,
    );
  }
}

/** Reads a level file that a user named, with progress on standard error. */
export async function readLevelFile(file: string, encoding?: string): Promise<DecodedCollection> {
  const bytes = await readUserFile(file);
  const progress = new Progress(`Reading ${file}`);
  try {
    return readCollection(bytes, { encoding, onProgress: (done, total) => progress.update(done, total) });
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, `${file}: ${error.message}`) : error;
  } finally {
    progress.clear();
  }
}
