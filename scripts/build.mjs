// Generates the routes and the OpenAPI file, and compiles the server and the pages into dist/.
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildDist } from './dist.mjs';
import { finishSpec } from './openapi/finish.mjs';
import { writePageTypes } from './openapi/page-types.mjs';
import { ROOT, run } from './project.mjs';

const require = createRequire(import.meta.url);
const tool = (script, ...args) => run(process.execPath, [require.resolve(script), ...args]);

process.chdir(ROOT);
// A checkout that once built release 0.1.0 still has its routes here, and they no longer compile.
rmSync('src/http/generated', { recursive: true, force: true });
await buildDist(async () => {
  tool('tsoa/dist/cli.js', 'spec-and-routes');
  tool('typescript/bin/tsc');
  finishSpec(
    'openapi/openapi.json',
    require('../dist/platform/http/problems.js'),
    require('../dist/games/index.js'),
  );
  await writePageTypes('openapi/openapi.json', 'src/web/generated/api.d.ts');
  tool(
    'typescript/bin/tsc',
    '--project',
    'src/web',
    '--incremental',
    '--tsBuildInfoFile',
    'dist/.web.tsbuildinfo',
  );
});
