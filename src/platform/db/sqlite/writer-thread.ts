import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { messageOf, unavailable } from '../../errors';
import { packagePath } from '../../paths';
import { Conflict } from '../conflict';
import type { SqlValue, Statement } from '../database';
import type { Writer } from './group-commit';

/** Messages are lists and not objects, which take several times as long to pass between threads. */
export type SentStatement = readonly [text: number, isGuard: boolean, ...values: SqlValue[]];
export type SentChange = readonly [id: number, ...statements: SentStatement[]];

export interface Batch {
  /** The texts of statements that have not been sent before. They are numbered on from the last. */
  readonly texts: (readonly string[])[];
  readonly changes: SentChange[];
}

export interface Failure {
  readonly kind: 'conflict' | 'unavailable' | 'bug';
  readonly message: string;
}

export type Outcome = readonly [id: number, msOrFailure: number | Failure];

interface Pending {
  readonly resolve: (ms: number) => void;
  readonly reject: (error: unknown) => void;
}

/** So many changes go without waiting for the end of the turn, or each thread would idle while the other works. */
const BATCH_CHANGES = 16;
const SCRIPT = packagePath('dist', 'platform', 'db', 'sqlite', 'writer-worker.js');

function errorOf({ kind, message }: Failure): Error {
  if (kind === 'conflict') return new Conflict();
  return kind === 'unavailable' ? unavailable(message) : new Error(message);
}

/** Commits in another thread, so that requests are served while the disk syncs. It starts with the first change. */
export class WriterThread implements Writer {
  private worker?: Worker;
  private readonly pending = new Map<number, Pending>();
  private numbers = new WeakMap<readonly string[], number>();
  private textCount = 0;
  private lastId = 0;
  private batch?: Batch;
  private isClosing = false;

  constructor(private readonly file: string) {}

  commit(statements: readonly Statement[]): Promise<number> {
    if (this.isClosing) return Promise.reject(unavailable('The database is closed.'));
    const worker = (this.worker ??= this.start());
    if (!this.batch) setImmediate(() => this.send());
    const batch = (this.batch ??= { texts: [], changes: [] });
    const id = ++this.lastId;
    batch.changes.push([id, ...statements.map((statement) => this.encode(statement, batch))]);
    if (batch.changes.length === BATCH_CHANGES) this.send();
    if (this.pending.size === 0) worker.ref();
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
  }

  async close(): Promise<void> {
    const { worker } = this;
    this.isClosing = true;
    if (!worker) return;
    this.send();
    worker.postMessage(null);
    worker.ref();
    await once(worker, 'exit');
  }

  private encode({ parts, isGuard, values }: Statement, batch: Batch): SentStatement {
    let number = this.numbers.get(parts);
    if (number === undefined) {
      this.numbers.set(parts, (number = this.textCount++));
      batch.texts.push(parts);
    }
    return [number, isGuard, ...values];
  }

  private send(): void {
    if (this.batch) this.worker?.postMessage(this.batch);
    this.batch = undefined;
  }

  private start(): Worker {
    let cause = 'it was closed';
    return new Worker(SCRIPT, { workerData: this.file, resourceLimits: { maxYoungGenerationSizeMb: 8 } })
      .on('message', (outcomes: Outcome[]) => this.settle(outcomes))
      .on('error', (error) => (cause = messageOf(error)))
      .on('exit', () => this.abandon(cause));
  }

  private settle(outcomes: readonly Outcome[]): void {
    for (const [id, result] of outcomes) {
      const pending = this.pending.get(id);
      this.pending.delete(id);
      if (typeof result === 'number') pending?.resolve(result);
      else pending?.reject(errorOf(result));
    }
    // An idle thread must not keep the process alive.
    if (this.pending.size === 0 && !this.isClosing) this.worker?.unref();
  }

  /** The next change starts a new thread, which knows no statement yet. */
  private abandon(cause: string): void {
    const lost = unavailable(`The database's writer has stopped (${cause}). Try again.`);
    for (const { reject } of this.pending.values()) reject(lost);
    this.pending.clear();
    this.worker = this.batch = undefined;
    this.numbers = new WeakMap();
    this.textCount = 0;
  }
}
