import type { MarkingResult } from '../../autograder/reports/result';
import { plural } from '../../engine/feedback';
import { marksFor, zeroMarks } from './marks';
import { ReplayWriter } from './replay-folder';
import { type Client, type ClientRun, runClient } from './run-client';
import { joinAttempts, planRuns } from './runs';
import { ServerProcess } from './server-process';
import type { GradingSetup } from './setup';

export type { Client };

const NO_ATTEMPT = 'The client started no attempt. Check that it was run as its author meant.';
const HELD_UP =
  'A busy machine held the client up. If it goes by the clock, mark it again with fewer --jobs.';

/** Runs a client, each time against a server of its own, and marks what those servers have stored. */
export async function gradeClient(setup: GradingSetup, client: Client): Promise<MarkingResult> {
  const { assignment } = setup;
  const replays =
    setup.replays === undefined ? undefined : new ReplayWriter(setup.replays, client.submission);
  const runs = await runAll(setup, client, replays);
  const hasPlayed = runs.some(({ wasStarted }) => wasStarted);
  const attempt = joinAttempts(
    assignment,
    runs.map((run) => run.attempt),
  );
  return {
    title: assignment.title,
    ...marksFor(assignment, hasPlayed ? attempt : undefined),
    note: noteOn(runs),
    output: (runs.find(({ note }) => note !== '') ?? runs[0]).output,
    review: [
      ...(hasPlayed ? [] : [NO_ATTEMPT]),
      ...(runs.some(({ wasHeldUp }) => wasHeldUp) ? [HELD_UP] : []),
    ],
    attachments: await replays?.finish(assignment.title),
  };
}

/** A zero for every task, for a client that did not compile. */
export function unbuiltClient({ assignment }: GradingSetup, note: string, output: string): MarkingResult {
  return { title: assignment.title, ...zeroMarks(assignment, 'It did not compile.'), note, output };
}

async function runAll(setup: GradingSetup, client: Client, replays?: ReplayWriter): Promise<ClientRun[]> {
  const servers = new ServerProcess();
  try {
    const runs: ClientRun[] = [];
    let hasEndedBadly = false;
    for (const planned of planRuns(setup)) {
      const server = await servers.open(planned);
      const run = await runClient(server, planned, client);
      for (const game of run.attempt.games) await replays?.add(game, await server.replay(game.gameId));
      // Only the first run's output is shown, or that of the first to end badly, and there may be thousands.
      const isShown = runs.length === 0 || (run.note !== '' && !hasEndedBadly);
      hasEndedBadly ||= run.note !== '';
      const attempt = planned.cpuSeconds === undefined ? run.attempt : withUsage(run);
      runs.push({ ...run, attempt, output: isShown ? run.output : '' });
    }
    return runs;
  } finally {
    await servers.close();
  }
}

function withUsage({ attempt, usage, note }: ClientRun): ClientRun['attempt'] {
  const used = {
    cpuSeconds: usage.cpuMs / 1000,
    peakMegabytes: Math.ceil(usage.peakBytes / 2 ** 20),
    runNote: note || undefined,
  };
  return { ...attempt, games: attempt.games.map((game) => ({ ...game, ...used })) };
}

function noteOn(runs: readonly ClientRun[]): string {
  if (runs.length === 1) return runs[0].note;
  const counts = new Map<string, number>();
  for (const { note } of runs) if (note !== '') counts.set(note, (counts.get(note) ?? 0) + 1);
  return [...counts]
    .map(([note, count]) => `In ${count} of ${plural(runs.length, 'run')}: ${note}`)
    .join(' ');
}
