import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import openapiTS, { astToString } from 'openapi-typescript';

/** A server adds to these as it loads games, so the pages may not count on the listed values. */
const OPEN_ENUMS = ['GameKind', 'TaskType'];

/** Writes the API's types for the browser pages, which may import nothing from the server. */
export async function writePageTypes(specFile, typesFile) {
  const spec = JSON.parse(readFileSync(specFile, 'utf8'));
  for (const name of OPEN_ENUMS) spec.components.schemas[name] = { type: 'string' };
  const types = await openapiTS(spec, { defaultNonNullable: false });
  mkdirSync(path.dirname(typesFile), { recursive: true });
  writeFileSync(typesFile, astToString(types));
}
