import { readAssignment } from './read';
import type { WrittenAssignment } from './schema';

export { descriptionNodes } from './description';

export function readAssignmentFile({
  file,
  encoding,
}: {
  file: Uint8Array;
  encoding?: string;
}): WrittenAssignment {
  return readAssignment(file, encoding);
}
