import type { Sandbox } from './sandbox/sandbox';
import type { RunAs } from './users';

/** How students' code runs. With neither field, it runs as gridref does. */
export interface Confinement {
  readonly user?: RunAs;
  readonly sandbox?: Sandbox;
}
