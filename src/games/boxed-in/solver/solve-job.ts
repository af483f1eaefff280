import type { Room } from '../rules/room';
import type { Optimize, Solution } from './solution';
import { solve } from './solve';

export function solveJob({
  room,
  ...options
}: {
  room: Room;
  optimize: Optimize;
  timeLimitMs: number;
}): Solution {
  return solve(room, options);
}
