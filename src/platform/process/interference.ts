import { ErrorCode, Refusal } from '../errors';

/** The machine or its set-up, and not the program, decided how a run ended. The message is a sentence that says how. */
export class Interference extends Refusal {
  constructor(reason: string) {
    super(ErrorCode.InvalidInput, reason);
  }
}
