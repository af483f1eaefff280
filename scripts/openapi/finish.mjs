// Completes the OpenAPI file that tsoa writes, with what every operation would otherwise have to repeat.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { addDefaults } from './defaults.mjs';
import { addErrors } from './errors.mjs';
import {
  describeParameters,
  describeResponses,
  describeSecurity,
  describeUploads,
  makeExamplesHarmless,
} from './operations.mjs';
import { prefixEnumNames, tidySchemas } from './schemas.mjs';

/** A tool that imports the file needs a whole address, so the first is that of `gridref serve` with no settings. */
const SERVERS = [{ url: 'http://127.0.0.1:3000' }, { url: '/' }];

export function finishSpec(file, problems, { listGames, listTasks }) {
  // It is not built yet when this file is imported.
  const { schemasUsedBy } = createRequire(import.meta.url)('../../dist/platform/http/spec.js');
  const spec = JSON.parse(readFileSync(file, 'utf8'));
  spec.openapi = '3.0.3';
  spec.info = {
    title: spec.info.title,
    version: spec.info.version,
    description: readFileSync(new URL('../../openapi/introduction.md', import.meta.url), 'utf8'),
    license: { name: 'MIT', url: 'https://opensource.org/license/mit' },
  };

  for (const [path, item] of Object.entries(spec.paths)) {
    for (const [method, operation] of Object.entries(item)) {
      describeParameters(path, operation);
      makeExamplesHarmless(method, operation);
      describeUploads(operation, spec);
      describeResponses(operation, spec);
      addErrors(path, operation, problems);
      describeSecurity(path, operation);
    }
  }
  // The list of games is the one place that names these.
  spec.components.schemas.GameKind.enum = listGames().map(({ kind }) => kind);
  spec.components.schemas.TaskType.enum = listTasks().map(({ type }) => type);
  addDefaults(spec);
  tidySchemas(spec, schemasUsedBy);
  prefixEnumNames(spec.components.schemas);
  // A server lifts this when it loads a game whose hints are actions of its own.
  spec.components.schemas.BoxedInHint.properties.key.allOf = [{ enum: ['w', 'a', 's', 'd', null] }];

  const { openapi, info, tags, paths, components } = spec;
  const { schemas, securitySchemes } = components;
  const finished = { openapi, info, servers: SERVERS, tags, paths, components: { securitySchemes, schemas } };
  writeFileSync(file, `${JSON.stringify(finished, null, 2)}\n`);
}
