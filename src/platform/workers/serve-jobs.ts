import { setImmediate } from 'node:timers/promises';
import { inspect } from 'node:util';
import { ErrorCode, messageOf } from '../errors';
import { collectIfLittered } from '../memory';
import type { ProcessMessage } from './job-process';
import { type JobReply, type JobRequest, runJob } from './jobs';
import { beginCall, beginJob, endCall } from './watchdog';

/** No job of a batch starts later than this, as the parent is about to give the rest to another process. */
const BATCH_MS = 15;
const LEFT_BEHIND = "A game's module has a fault, so nothing was changed. A promise that it left behind";

/** The child's side of `JobProcess`: answers the requests of its parent, until the parent has gone. */
export function serveJobs(): void {
  let rejections: unknown[] = [];
  process.on('unhandledRejection', (reason) => rejections.push(reason));
  // A timer that a module set belongs to a request that has long been answered.
  process.on('uncaughtException', (error) => process.stderr.write(`${inspect(error)}\n`));
  // A terminal's Ctrl-C reaches this process too, but the server still has requests to finish.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
  process.on('disconnect', () => process.exit());

  async function answer(request: JobRequest, isRepeat = false): Promise<JobReply<unknown>> {
    rejections = [];
    beginJob();
    const running = runJob(request).catch((error: unknown) => ({ bug: inspect(error) }));
    // Promises run, and Node reports those that nobody handles, only once the job has returned.
    beginCall(LEFT_BEHIND);
    await setImmediate();
    endCall();
    if (rejections.length === 0) return running;
    // An earlier job may have left that promise, and only this job's own would come again.
    if (!isRepeat) return answer(request, true);
    const detail = `${LEFT_BEHIND} was rejected: ${messageOf(rejections[0])}`;
    return { code: ErrorCode.Internal, detail, errors: [] };
  }

  async function answerAll(requests: readonly JobRequest[]): Promise<void> {
    const until = performance.now() + BATCH_MS;
    for (const [index, request] of requests.entries()) {
      const reply = await answer(request);
      const isReady = index === requests.length - 1 || performance.now() > until;
      process.send?.({ reply, isReady } satisfies ProcessMessage);
      if (isReady) break;
    }
    // Or one job's garbage could count against the next one's memory.
    collectIfLittered();
  }

  process.on('message', (requests: JobRequest[]) => void answerAll(requests));
  process.send?.({ isReady: true } satisfies ProcessMessage);
}
