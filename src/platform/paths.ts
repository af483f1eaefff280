import path from 'node:path';

/** Whether `place` is `folder` or lies in it. Both are absolute, and links are not followed. */
export function isWithin(folder: string, place: string): boolean {
  return path.join(place, path.sep).startsWith(path.join(folder, path.sep));
}
