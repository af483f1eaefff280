// The thread that a WriterThread starts. A message of null ends it.
import { parentPort, workerData } from 'node:worker_threads';
import { isUnavailable, messageOf } from '../../errors';
import { Conflict } from '../conflict';
import { GroupCommit } from './group-commit';
import { openAgain } from './open';
import type { Batch, Failure, Outcome } from './writer-thread';

const connection = openAgain(String(workerData));
const writer = new GroupCommit(connection);
const texts: (readonly string[])[] = [];
const outcomes: Outcome[] = [];

function report(outcome: Outcome): void {
  // A tick waits for the rest of the group's promises.
  if (outcomes.push(outcome) === 1) process.nextTick(() => parentPort?.postMessage(outcomes.splice(0)));
}

function failureOf(error: unknown): Failure {
  const kind = error instanceof Conflict ? 'conflict' : isUnavailable(error) ? 'unavailable' : 'bug';
  return { kind, message: messageOf(error) };
}

function commit(batch: Batch): void {
  texts.push(...batch.texts);
  for (const [id, ...sent] of batch.changes) {
    writer.commit(sent.map(([text, isGuard, ...values]) => ({ parts: texts[text], isGuard, values }))).then(
      (ms) => report([id, ms]),
      (error: unknown) => report([id, failureOf(error)]),
    );
  }
}

async function stop(): Promise<void> {
  await writer.close();
  connection.close();
  parentPort?.close();
}

parentPort?.on('message', (batch: Batch | null) => (batch ? commit(batch) : void stop()));
