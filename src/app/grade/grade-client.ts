import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MarkingResult, MarkingContext } from '../../autograder/reports/result';
import { ErrorCode, Refusal } from '../../platform/errors';
import { type ProcessResult, runProcess } from '../../platform/process/run-process';
import { marksFor, zeroMarks } from './marks';
import { openPrivateServer, type PrivateServer, type ServerSetup } from './private-server';
import { forkPrivateServer } from './server-process';

export interface Client extends MarkingContext {
  readonly command: readonly string[];
  readonly spentMs?: number;
}

interface Run extends ProcessResult {
  /** It was stopped for running on after its attempt had ended. */
  readonly outlivedAttempt: boolean;
}

const OUTPUT_BYTES = 64 * 1024;
const POLL_MS = 200;
/** Time to print the feedback and exit, once nothing can change the marks. */
const GRACE_MS = 2_000;
const NO_ATTEMPT = 'It started no attempt: that takes POST /v1/assignments/$GRIDREF_ASSIGNMENT/attempts.';

/** Runs one client against a server of its own, and scores what that server has stored. */
export async function gradeClient(setup: ServerSetup, client: Client): Promise<MarkingResult> {
  const { assignment } = setup;
  const server = await (client.submission === undefined
    ? openPrivateServer(setup)
    : forkPrivateServer(setup));
  try {
    const run = await runClient(server, client);
    const finished = await server.finishAttempt();
    if (!finished && run.startError !== undefined && !isStudentsProgram(client)) {
      throw new Refusal(ErrorCode.InvalidInput, `Cannot run ${client.command[0]}: ${run.startError}.`);
    }

    const notes = [endOf(run, client)];
    if (!finished && run.startError === undefined) notes.push(NO_ATTEMPT);
    if (finished && (finished.attempt.endedAt ?? 0) >= finished.attempt.deadline) {
      notes.push(`The attempt was scored as it stood after its ${assignment.timeLimitSeconds} s.`);
    }
    return {
      title: assignment.title,
      ...marksFor(assignment, finished),
      note: notes.length === 1 && run.exitCode === 0 ? '' : notes.join(' '),
      output: run.output,
    };
  } finally {
    await server.close();
  }
}

/** A zero for every task, for a client that did not compile. */
export function unbuiltClient({ assignment }: ServerSetup, note: string, output: string): MarkingResult {
  return { title: assignment.title, ...zeroMarks(assignment, 'It did not compile.'), note, output };
}

async function runClient(server: PrivateServer, client: Client): Promise<Run> {
  const { command, cwd, confinement, timeLimitMs, spentMs = 0 } = client;
  const graceOver = new AbortController();
  const ended = new AbortController();
  const watch = async (): Promise<void> => {
    const { signal } = ended;
    while (!(await server.isAttemptOver())) await sleep(POLL_MS, undefined, { signal });
    await sleep(GRACE_MS, undefined, { signal });
  };
  // The watch also ends if the server has died, and the client then has nothing left to do.
  const stop = (): void => graceOver.abort();
  watch().then(stop, stop);

  const result = await runProcess({
    command,
    cwd,
    confinement,
    listener: { port: server.access.port, serve: server.serve },
    // Python would otherwise take what it has printed with it when it is stopped.
    env: { ...server.access.environment, PYTHONUNBUFFERED: '1' },
    timeLimitMs: Math.max(0, timeLimitMs - spentMs),
    maxOutputBytes: OUTPUT_BYTES,
    keep: 'tail',
    signal: graceOver.signal,
  });
  const outlivedAttempt = graceOver.signal.aborted;
  ended.abort();
  return { ...result, outlivedAttempt };
}

/** A program such as `./client` is for the student to supply, and one such as `python3` for the staff. */
function isStudentsProgram({ command: [program], cwd, submission }: Client): boolean {
  const isInFolder = program.includes(path.sep) && path.resolve(cwd, program).startsWith(cwd + path.sep);
  return isInFolder || submission !== undefined;
}

function endOf(run: Run, { command, timeLimitMs }: Client): string {
  if (run.startError !== undefined) return `${command[0]} could not be started: ${run.startError}.`;
  if (run.limit !== undefined) return `The client was stopped at ${run.limit}.`;
  if (run.exitCode !== null) return `The client exited with status ${run.exitCode}.`;
  if (run.timedOut) return `The client was stopped at the time limit of ${timeLimitMs / 1000} s.`;
  if (run.outlivedAttempt) {
    return 'The client was still running after its attempt had ended, and was stopped.';
  }
  return `The client crashed (${String(run.signal)}).`;
}
