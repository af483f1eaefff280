import { ErrorCode, Refusal } from '../platform/errors';

/** Something other than the student's own work would decide the mark. `reason` is a sentence that names it. */
export class NotMarked extends Refusal {
  constructor(readonly reason: string) {
    super(ErrorCode.InvalidInput, `Not marked: ${reason}`);
  }
}
