import { readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const SCRIPT = /\.[cm]?js$/;
const IMPORT = /\b(?:require|import|from)\s*\(?\s*(['"`])([^'"`\n]+)\1/g;

export function isRegularFile(place: string): boolean {
  try {
    return statSync(place).isFile();
  } catch {
    return false;
  }
}

export function isScript(file: string): boolean {
  return SCRIPT.test(file);
}

/**
 * A JavaScript file, and all that it imports or requires, directly or not. Node does not tell what an ES module has
 * imported, nor what a function will require later, so the names are read from the source.
 */
export function withImports(file: string): string[] {
  const files = new Set([realpathSync(file)]);
  for (const importer of files) {
    if (!isScript(importer)) continue;
    const { resolve } = createRequire(importer);
    for (const [, , name] of readFileSync(importer, 'utf8').matchAll(IMPORT)) {
      try {
        const found = resolve(name);
        // One of Node's own modules resolves to its name.
        if (path.isAbsolute(found)) files.add(found);
      } catch {
        // It stood in a comment or a sentence, or is optional.
      }
    }
  }
  return [...files];
}
