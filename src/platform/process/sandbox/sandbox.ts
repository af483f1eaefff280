import type { SandboxLimits } from './limits';

/** What a sandbox shows and allows. Every path is absolute, with no link in it. */
export interface Sandbox {
  readonly bubblewrap: string;
  /** The arguments for bubblewrap that show the system and the folders let in, less what is hidden. */
  readonly mounts: readonly string[];
  /** Files and folders that no program may see, even in a copy of the folder that holds them. */
  readonly hidden: readonly string[];
  readonly limits: SandboxLimits;
}
