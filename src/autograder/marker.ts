import type { RunAs } from '../platform/process/users';
import type { Marked } from './reports/marked';

/** Where and how to run one student's program. */
export interface MarkingContext {
  /** The current folder, or with `--each` a scratch copy of the submission. */
  readonly cwd: string;
  readonly user?: RunAs;
  /** For all of this program's marking. */
  readonly timeLimitMs: number;
  /** With `--each`, the name of the submission's folder. */
  readonly submission?: string;
}

/** Marks one program. A fault in the program belongs in the report; a Refusal is a fault on the staff's side. */
export type Marker = (context: MarkingContext) => Promise<Marked>;
