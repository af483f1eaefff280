import type { Correction } from './roster/corrections';
import { readRoster as read, type Roster } from './roster/read';

export function readRoster({ file, corrections }: { file: Uint8Array; corrections: Correction[] }): Roster {
  return read(file, corrections);
}
