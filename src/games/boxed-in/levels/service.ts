import { randomBytes } from 'node:crypto';
import path from 'node:path';
import type { GameContext } from '../../../engine/game-definition';
import { auditEntry } from '../../../platform/audit';
import { type Caller, isStaff, type Member, refuseTutor } from '../../../platform/caller';
import { Conflict } from '../../../platform/db/conflict';
import type { Statement } from '../../../platform/db/database';
import { ErrorCode, forbidden, invalid, notFound, Refusal } from '../../../platform/errors';
import { IdempotencyStore } from '../../../platform/idempotency';
import { newId } from '../../../platform/ids';
import { everyItem, type Page, type PageRequest, readPage } from '../../../platform/paging';
import { once, type Receipt, type SealingKey } from '../../../platform/receipts';
import { pack, unpack } from '../../../platform/slices';
import { jobsIn } from '../../../platform/workers/jobs';
import type { Workers } from '../../../platform/workers/workers';
import type * as Jobs from '../jobs';
import { BoxedIn } from '../rules/position';
import { formOf, readRoomSource, type RoomSource } from '../rules/room-source';
import { type DecodedCollection, type Level, MAX_LEVELS_PER_FILE, type RejectedLevel } from './collection';
import { starterCollection } from './read';
import { type CollectionRecord, LevelStore } from './store';
import type { CollectionFormat } from './write';

export interface ImportOptions {
  readonly id?: string;
  readonly published: boolean;
  readonly encoding?: string;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface CollectionImport extends CollectionRecord {
  readonly rejected: RejectedLevel[];
  readonly encoding?: string;
}

export const BOXED_IN_JOBS = jobsIn<typeof Jobs>(path.dirname(__dirname));

const STARTER = 'starter';
const ID_PATTERN = /^[A-Za-z0-9][\w.-]{0,63}$/;
/** Small enough that moves are answered between two commits of a large file. */
const BATCH = { levels: 500, cells: 1_000_000 };
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** Imports, lists and exports collections of levels. */
export class Collections {
  private readonly store: LevelStore;
  private readonly idempotency: IdempotencyStore;
  private readonly workers: Workers;

  constructor({ db, workers }: GameContext) {
    this.store = new LevelStore(db);
    this.idempotency = new IdempotencyStore(db);
    this.workers = workers;
  }

  /** Takes a file's bytes, or its levels if the caller has read them already. */
  import(
    actor: Member,
    file: Uint8Array | DecodedCollection,
    options: ImportOptions,
    key?: SealingKey,
  ): Promise<CollectionImport> {
    return once(this.idempotency, key, async (receipt) => {
      const { id } = options;
      if (id !== undefined && !ID_PATTERN.test(id)) {
        throw invalid(
          'id',
          'must be up to 64 letters, digits, dots, dashes and underscores, the first a letter or digit',
        );
      }
      if (id !== undefined && (await this.store.find(id))) throw taken(id);
      const contents = 'levels' in file ? file : await this.read(file, options.encoding);
      await this.store.discardUnfinished(Date.now() - ABANDONED_AFTER_MS);
      return this.add(id ?? uniqueIdFrom(contents.title), contents, options, { actor, receipt });
    });
  }

  async installStarter(): Promise<void> {
    if (await this.store.find(STARTER)) return;
    await this.add(STARTER, starterCollection(), { published: true }).catch((error: unknown) => {
      // Another replica, starting at the same moment, may have been first.
      if (!(error instanceof Refusal && error.code === ErrorCode.AlreadyExists)) throw error;
    });
  }

  async get(caller: Caller, id: string): Promise<CollectionRecord> {
    const collection = await this.store.find(id);
    if (collection && (collection.published || isStaff(caller))) return collection;
    if (collection) refuseTutor(caller);
    throw notFound(`collection "${id}"`);
  }

  list(caller: Caller, request: PageRequest): Promise<Page<CollectionRecord>> {
    return readPage<CollectionRecord & { seq: number }>(request, {
      fetch: (after, count) => this.store.list(!isStaff(caller), after, count),
      placeOf: ({ seq }) => seq,
    });
  }

  async levels(
    caller: Caller,
    id: string,
    request: PageRequest,
    bytesPerCell?: number,
  ): Promise<Page<Level>> {
    return this.pageOf((await this.get(caller, id)).uploadId, request, bytesPerCell);
  }

  async level(caller: Caller, id: string, index: number): Promise<Level> {
    const { uploadId } = await this.get(caller, id);
    const level =
      index >= 1 && index <= MAX_LEVELS_PER_FILE
        ? (await this.store.levels(uploadId, index - 1, 1)).at(0)
        : undefined;
    if (level?.index !== index) throw notFound(`level ${index} in the collection "${id}"`);
    return level;
  }

  /** Finds a level by a name such as `starter/3`. */
  levelNamed(caller: Caller, name: string): Promise<Level> {
    const match = /^([^/]+)\/(\d{1,9})$/.exec(name);
    if (!match) throw invalid('level', 'must be a collection and a number, as in starter/1');
    return this.level(caller, match[1], Number(match[2]));
  }

  /** The playable room that a request spells out or names. */
  async resolveRoom(caller: Caller, source: RoomSource): Promise<BoxedIn> {
    const given = readRoomSource(source);
    const room = typeof given === 'string' ? (await this.levelNamed(caller, given)).room : given;
    return BoxedIn.fromRoom(room, formOf(source));
  }

  async export(staff: Caller, id: string, format: CollectionFormat): Promise<string> {
    const { uploadId, title, author, description } = await this.get(staff, id);
    const levels = await everyItem((page) => this.pageOf(uploadId, page));
    const packed = await pack(levels, ({ room }) => room.layout.length);
    return this.workers.general.run(BOXED_IN_JOBS, 'exportCollection', {
      title,
      author,
      description,
      levels: packed,
      format,
    });
  }

  async setPublished(staff: Member, id: string, published: boolean): Promise<CollectionRecord> {
    const before = await this.get(staff, id);
    const after = { ...before, published };
    await this.store.setPublished(before.uploadId, published, audit(staff, 'change', id, { before, after }));
    return after;
  }

  async delete(staff: Member, id: string): Promise<void> {
    if (id === STARTER) throw forbidden('The starter collection is built in. To hide it, unpublish it.');
    const before = await this.get(staff, id);
    await this.store.delete(before, audit(staff, 'delete', id, { before }));
  }

  private pageOf(uploadId: string, request: PageRequest, bytesPerCell = 2): Promise<Page<Level>> {
    return readPage(request, {
      fetch: (after, count) => this.store.levels(uploadId, after, count),
      placeOf: ({ index }) => index,
      weigh: ({ room }) => bytesPerCell * room.layout.length,
    });
  }

  private async read(file: Uint8Array, encoding?: string): Promise<DecodedCollection> {
    const collection = await this.workers.general.run(BOXED_IN_JOBS, 'importCollection', { file, encoding });
    return { ...collection, levels: await unpack(collection.levels) };
  }

  /** With no actor, it is gridref's own doing, and is not audited. */
  private async add(
    id: string,
    contents: DecodedCollection,
    options: ImportOptions,
    by?: { actor: Member; receipt: Receipt<CollectionImport> },
  ): Promise<CollectionImport> {
    const { title, author, description, levels } = contents;
    const record: CollectionRecord = {
      uploadId: newId(),
      id,
      title: title || id,
      author,
      description,
      levelCount: levels.length,
      published: options.published,
      createdAt: Date.now(),
    };
    const imported = { ...record, rejected: contents.rejected, encoding: contents.encoding };
    const proof = by
      ? [audit(by.actor, 'create', id, { after: record }), ...(await by.receipt(imported))]
      : [];
    await this.store.beginUpload(record);
    try {
      let done = 0;
      for (const batch of batchesOf(levels)) {
        await this.store.addLevels(record.uploadId, batch);
        options.onProgress?.((done += batch.length), levels.length);
      }
      await this.store.finishUpload(record, ...proof);
      return imported;
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      await this.store.delete(record);
      throw taken(id);
    }
  }
}

function audit(
  actor: Member,
  verb: string,
  id: string,
  change: { before?: CollectionRecord; after?: CollectionRecord },
): Statement {
  const [before, after] = [change.before, change.after].map(
    (record) => record && { title: record.title, levelCount: record.levelCount, published: record.published },
  );
  return auditEntry(actor, { action: `collection.${verb}`, subject: `collections/${id}`, before, after });
}

function* batchesOf(levels: readonly Level[]): Generator<Level[]> {
  let batch: Level[] = [];
  let cells = 0;
  for (const level of levels) {
    cells += level.room.layout.length;
    if (batch.push(level) < BATCH.levels && cells < BATCH.cells) continue;
    yield batch;
    [batch, cells] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Text turned into something fit for an id, or ''. */
export function slugOf(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.join('-').slice(0, 48);
}

function uniqueIdFrom(title: string): string {
  return `${slugOf(title) || 'levels'}-${randomBytes(4).toString('hex')}`;
}

function taken(id: string): Refusal {
  return new Refusal(
    ErrorCode.AlreadyExists,
    `There is already a collection "${id}". Delete it, or choose another id.`,
  );
}
