import { readFileSync } from 'node:fs';
import { packagePath } from '../package';

export interface Spec {
  readonly paths: Readonly<Record<string, object>>;
}

export function readSpec(): Spec {
  const spec: unknown = JSON.parse(readFileSync(packagePath('openapi', 'openapi.json'), 'utf8'));
  if (!isSpec(spec)) throw new Error('openapi/openapi.json has no paths. Run "npm run build".');
  return spec;
}

function isSpec(value: unknown): value is Spec {
  return typeof value === 'object' && value !== null && 'paths' in value;
}
