import { readFileSync } from 'node:fs';
import { ErrorCode, Refusal } from '../../../platform/errors';
import { formatCount, MAX_FILE_BYTES } from '../../../platform/limits';
import { packagePath } from '../../../platform/paths';
import { decodeFile } from '../../../platform/text/decode';
import type { Room } from '../rules/room';
import type { Fault } from './board';
import { type Budget, budgetFor } from './budget';
import {
  cleanDescription,
  cleanLabel,
  type CollectionDraft,
  type DecodedCollection,
  type LevelCollection,
  type LevelDraft,
  type RejectedLevel,
} from './collection';
import { declaredEncoding, isXml, readSlc } from './slc';
import { readSok } from './sok/read';
import { winningSolutions } from './solutions';

interface ReadOptions {
  readonly encoding?: string;
  readonly onProgress?: (done: number, total: number) => void;
}

const REASONS_SHOWN = 3;

/** Reads an .xsb, .sok, .txt or .slc file. Its content says which format it has. */
export function readCollection(bytes: Uint8Array, options: ReadOptions = {}): DecodedCollection {
  if (bytes.length > MAX_FILE_BYTES) {
    throw new Refusal(ErrorCode.TooLarge, 'The file is larger than 16 MB.');
  }
  const { text, encoding } = decodeFile(bytes, options.encoding ?? declaredEncoding(bytes));
  const budget = budgetFor(bytes.length);
  const collection = check((isXml(text) ? readSlc : readSok)(text, budget), budget, options.onProgress);
  if (collection.levels.length === 0) throw nothingUsable(collection.rejected);
  return { ...collection, encoding };
}

function check(
  draft: CollectionDraft,
  budget: Budget,
  onProgress: ReadOptions['onProgress'],
): LevelCollection {
  const collection: LevelCollection = {
    title: cleanLabel(draft.title),
    author: cleanLabel(draft.author),
    description: cleanDescription(draft.description),
    levels: [],
    rejected: [],
  };
  for (let index = 1; index <= draft.count; index++) {
    const level = draft.level(index - 1);
    const room = usableRoom(level);
    if ('reason' in room) {
      collection.rejected.push({ index, line: room.line, reason: `The level ${room.reason}.` });
    } else {
      collection.levels.push({
        index,
        title: cleanLabel(level.title),
        author: cleanLabel(level.author) || collection.author,
        room,
        solutions: winningSolutions(room, level.moveLists, budget.moves),
      });
    }
    onProgress?.(index, draft.count);
  }
  return collection;
}

function usableRoom({ board, line }: LevelDraft): Room | Fault {
  if ('reason' in board) return board;
  const persons = board.layout.match(/[56]/g)?.length ?? 0;
  if (persons === 1) return board;
  const found = persons === 0 ? 'no person (@ or +)' : `${formatCount(persons)} persons`;
  return { line, reason: `has ${found}; it needs exactly one` };
}

export function describeRejection({ index, line, reason }: RejectedLevel): string {
  return `Level ${index}, line ${line}: ${reason}`;
}

function nothingUsable(rejected: readonly RejectedLevel[]): Refusal {
  if (rejected.length === 0) {
    return new Refusal(
      ErrorCode.InvalidInput,
      'The file holds no Sokoban board. Give an .xsb, .sok, .txt or .slc file with boards drawn in # @ + $ * and dots.',
    );
  }
  const lines = [
    'The file holds no usable level.',
    ...rejected.slice(0, REASONS_SHOWN).map(describeRejection),
  ];
  if (rejected.length > REASONS_SHOWN) {
    lines.push(`And ${formatCount(rejected.length - REASONS_SHOWN)} more.`);
  }
  return new Refusal(ErrorCode.InvalidInput, lines.join('\n'));
}

/** The built-in levels. Courses refer to them by number, so new ones go only at the end. */
export function starterCollection(): DecodedCollection {
  return readCollection(readFileSync(packagePath('assets', 'starter.sok')));
}
