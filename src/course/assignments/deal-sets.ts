import { LRUCache } from 'lru-cache';
import type { Deal, Task } from '../../engine/task-definition';
import { Conflict } from '../../platform/db/conflict';
import { type Database, fromJson, readOne, sql, type Statement } from '../../platform/db/database';
import type { PreparedAssignment } from './schema';

const CACHE_BYTES = 32 * 1024 * 1024;

/** A task as its assignment's document holds it. */
export function withoutDeals(task: Task): Task {
  return task.dealSet ? { ...task, dealSet: { id: task.dealSet.id } } : task;
}

/** Replaces an assignment's deal sets. Tasks that were read from the store carry no deals, and change nothing. */
export function saveDealSets({ id: assignmentId, tasks }: PreparedAssignment): Statement[] {
  const sets = new Map(tasks.flatMap(({ dealSet }) => (dealSet ? [[dealSet.id, dealSet.deals]] : [])));
  if ([...sets.values()].includes(undefined)) return [];
  return [
    sql`DELETE FROM deal_sets WHERE assignment_id = ${assignmentId}`,
    ...[...sets].map(
      ([id, deals]) =>
        sql`INSERT INTO deal_sets (assignment_id, id, deals) VALUES (${assignmentId}, ${id}, ${JSON.stringify(deals)})`,
    ),
  ];
}

export class DealSetStore {
  /** A set's id is a hash of its deals, so it cannot go stale. */
  private readonly cache = new LRUCache<string, readonly Deal[]>({ maxSize: CACHE_BYTES });

  constructor(private readonly db: Database) {}

  /** The assignment's tasks, ready to deal. It is a Conflict if the assignment has since been replaced. */
  tasksWithDeals({ id: assignmentId, tasks }: PreparedAssignment): Promise<Task[]> {
    return Promise.all(
      tasks.map(async (task) => {
        if (!task.dealSet) return task;
        const { id } = task.dealSet;
        return { ...task, dealSet: { id, deals: this.cache.get(id) ?? (await this.read(assignmentId, id)) } };
      }),
    );
  }

  private async read(assignmentId: string, id: string): Promise<readonly Deal[]> {
    const row = await readOne<{ deals: string }>(
      this.db,
      sql`SELECT deals FROM deal_sets WHERE assignment_id = ${assignmentId} AND id = ${id}`,
    );
    if (!row) throw new Conflict();
    const deals = fromJson<Deal[]>(row.deals);
    this.cache.set(id, deals, { size: row.deals.length });
    return deals;
  }
}
