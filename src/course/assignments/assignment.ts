import type { RoomSource } from '../../games/boxed-in/rules/room-source';
import type { ChaserSettings } from '../../games/chaser/rules/deal';
import type { GenerateDocument, Keep, TaskType } from './document';

export const ASSIGNMENT_LIMITS = {
  idLength: 64,
  titleLength: 200,
  tasks: 50,
  gamesPerTask: 100,
  gamesPerAttempt: 200,
  attempts: 1_000,
  timeLimitSeconds: 30 * 24 * 60 * 60,
  points: 100_000,
} as const;

interface TaskBase {
  readonly id: string;
  readonly points: number;
  readonly void: boolean;
}

/** Has either a `source` or a `generate`: testing one for `undefined` narrows the other. */
export type SolveTask = TaskBase & { readonly type: TaskType.Solve; readonly efficiency: number } & (
    | { readonly source: RoomSource; readonly par?: number; readonly generate?: undefined }
    | { readonly generate: GenerateDocument; readonly par?: undefined; readonly source?: undefined }
  );

export interface ChaseTask extends TaskBase {
  readonly type: TaskType.Chase;
  readonly games: number;
  readonly partial: number;
  readonly settings: ChaserSettings;
}

export type Task = SolveTask | ChaseTask;

/** A document that has been checked, with its defaults filled in and its times in UTC. */
export interface WrittenAssignment {
  readonly id: string;
  readonly title: string;
  readonly opensAt?: string;
  readonly closesAt?: string;
  readonly attempts: number;
  readonly practice: boolean;
  readonly keep: Keep;
  readonly timeLimitSeconds: number;
  readonly leaderboard: boolean;
  readonly tasks: readonly Task[];
}
