// Generates the routes and the OpenAPI file, and compiles the server and the pages into dist/.
import { chmodSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { finishSpec } from './openapi/finish.mjs';
import { writePageTypes } from './openapi/page-types.mjs';
import { fingerprint, ROOT, run, STAMP } from './project.mjs';

const require = createRequire(import.meta.url);
const tool = (script, ...args) => run(process.execPath, [require.resolve(script), ...args]);

process.chdir(ROOT);
const sources = fingerprint();
tool('tsoa/dist/cli.js', 'spec-and-routes');
tool('typescript/bin/tsc');
finishSpec('openapi/openapi.json', require('../dist/platform/http/problems.js'));
await writePageTypes('openapi/openapi.json', 'src/web/generated/api.d.ts');
tool('typescript/bin/tsc', '--project', 'src/web');
chmodSync('dist/app/main.js', 0o755);
writeFileSync(STAMP, sources);
