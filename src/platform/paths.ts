import { existsSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';

/** Whether `place` is `folder` or lies in it. Both are absolute, and links are not followed. */
export function isWithin(folder: string, place: string): boolean {
  return path.join(place, path.sep).startsWith(path.join(folder, path.sep));
}

/** Where each of `places` really is, leaving out any that does not exist. */
export function realPaths(places: readonly string[]): string[] {
  return places.filter((place) => existsSync(place)).map((place) => realpathSync(place));
}

/** A file that ships with gridref. The path is the same from src/ as from dist/. */
export function packagePath(...parts: string[]): string {
  return path.join(__dirname, '..', '..', ...parts);
}

export function packageVersion(): string {
  const manifest: unknown = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return typeof manifest === 'object' && manifest !== null && 'version' in manifest
    ? String(manifest.version)
    : '';
}
