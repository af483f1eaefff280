// Workers and commands run from dist/, so jest would otherwise test an older version of them.
import { isBuilt } from './dist.mjs';
import { ROOT, run } from './project.mjs';

export default function buildIfStale() {
  if (isBuilt()) return;
  console.error('dist/ does not match the sources. Building…');
  run(process.execPath, ['scripts/build.mjs'], { cwd: ROOT });
}
