import { type Database, fromJson, guard, readOne, sql, type Statement } from '../../../platform/db/database';
import type { Level } from './collection';

export interface CollectionRecord {
  /** Its levels are filed under this, so that they can be stored before the collection shows. */
  readonly uploadId: string;
  readonly id: string;
  readonly title: string;
  readonly author: string;
  readonly description: string;
  readonly levelCount: number;
  readonly published: boolean;
  readonly createdAt: number;
}

interface CollectionRow {
  seq: number;
  upload_id: string;
  id: string;
  title: string;
  author: string;
  description: string;
  level_count: number;
  published: number;
  created_at: number;
}

interface LevelRow {
  place: number;
  title: string;
  author: string;
  cols: number;
  layout: string;
  solutions: string;
}

function toCollection(row: CollectionRow): CollectionRecord & { seq: number } {
  const { seq, id, title, author, description } = row;
  const facts = { levelCount: row.level_count, published: row.published === 1, createdAt: row.created_at };
  return { seq, uploadId: row.upload_id, id, title, author, description, ...facts };
}

function toLevel({ place, title, author, cols, layout, solutions }: LevelRow): Level {
  const room = { rows: layout.length / cols, cols, layout };
  return { index: place, title, author, room, solutions: fromJson<string[]>(solutions) };
}

/** The largest file's levels, whether many or large, take a few milliseconds for each slice. */
const DELETE_SLICES = 10;

export class LevelStore {
  constructor(private readonly db: Database) {}

  async find(id: string): Promise<CollectionRecord | undefined> {
    const row = await readOne<CollectionRow>(this.db, sql`SELECT * FROM collections WHERE id = ${id}`);
    return row && toCollection(row);
  }

  async list(
    onlyPublished: boolean,
    after: number,
    count: number,
  ): Promise<(CollectionRecord & { seq: number })[]> {
    const rows = await this.db.read<CollectionRow>(sql`
      SELECT * FROM collections
      WHERE id IS NOT NULL AND published >= ${Number(onlyPublished)} AND seq > ${after} ORDER BY seq LIMIT ${count}`);
    return rows.map(toCollection);
  }

  /** The levels whose index is above `after`. */
  async levels(uploadId: string, after: number, count: number): Promise<Level[]> {
    const rows = await this.db.read<LevelRow>(
      sql`SELECT * FROM levels WHERE upload_id = ${uploadId} AND place > ${after} ORDER BY place LIMIT ${count}`,
    );
    return rows.map(toLevel);
  }

  /** An upload stays out of sight until it is finished. */
  beginUpload({
    uploadId,
    title,
    author,
    description,
    levelCount,
    published,
    createdAt,
  }: CollectionRecord): Promise<void> {
    return this.db.commit([
      sql`INSERT INTO collections (upload_id, title, author, description, level_count, published, created_at)
          VALUES (${uploadId}, ${title}, ${author}, ${description}, ${levelCount}, ${Number(published)}, ${createdAt})`,
    ]);
  }

  addLevels(uploadId: string, levels: readonly Level[]): Promise<void> {
    return this.db.commit(
      levels.map(
        ({ index, title, author, room, solutions }) =>
          sql`INSERT INTO levels (upload_id, place, title, author, cols, layout, solutions)
              VALUES (${uploadId}, ${index}, ${title}, ${author}, ${room.cols}, ${room.layout},
                      ${JSON.stringify(solutions)})`,
      ),
    );
  }

  finishUpload({ uploadId, id }: CollectionRecord, ...audit: Statement[]): Promise<void> {
    return this.db.commit([guard`UPDATE collections SET id = ${id} WHERE upload_id = ${uploadId}`, ...audit]);
  }

  /** Removes what uploads begun before `time` left behind when they were cut off. */
  discardUnfinished(time: number): Promise<void> {
    return this.db.commit([sql`DELETE FROM collections WHERE id IS NULL AND created_at < ${time}`]);
  }

  setPublished(uploadId: string, published: boolean, ...audit: Statement[]): Promise<void> {
    return this.db.commit([
      sql`UPDATE collections SET published = ${Number(published)} WHERE upload_id = ${uploadId}`,
      ...audit,
    ]);
  }

  /** The first commit puts it out of sight, as an upload that was cut off long ago. Its levels then go in slices. */
  async delete({ uploadId, levelCount }: CollectionRecord, ...audit: Statement[]): Promise<void> {
    await this.db.commit([
      sql`UPDATE collections SET id = NULL, created_at = 0 WHERE upload_id = ${uploadId}`,
      ...audit,
    ]);
    const count = Math.ceil(levelCount / DELETE_SLICES);
    for (let deleted = 0; deleted < levelCount; deleted += count) {
      await this.db.commit([
        sql`DELETE FROM levels WHERE upload_id = ${uploadId} AND place <= ${deleted + count}`,
      ]);
    }
    await this.db.commit([sql`DELETE FROM collections WHERE upload_id = ${uploadId}`]);
  }
}
