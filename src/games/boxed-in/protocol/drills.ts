import {
  DRILL_WAIT_SECONDS,
  DrillFault,
  type DrillScript,
  isMove,
  type LoggedRequest,
  type PlayedDrill,
} from '../../../engine/drill';
import { plural } from '../../../engine/feedback';
import type { Rng } from '../../../engine/random';
import type { Mistake } from './mistake';
import { between } from './room';

/** Why a drill was failed. */
export interface Diagnosis {
  readonly cause: string;
  readonly cure: string;
  /** The requests that show it. By default, those that led up to the mistake. */
  readonly evidence?: readonly LoggedRequest[];
}

/** One drill. Its game must always accept exactly the route. */
export interface DrillDefinition {
  readonly name: string;
  /** Its faults and pages, for a route of so many keys. By default it has no fault and one page. */
  plan?(rng: Rng, keys: number): Partial<Pick<DrillScript, 'faults' | 'pages'>>;
  /** Its own rule, if that was broken. */
  brokenRule?(drill: PlayedDrill): Diagnosis | undefined;
  /** Explains a mistake that this drill is known to bring about. */
  explain?(mistake: Mistake, drill: PlayedDrill): Diagnosis | undefined;
}

const SPARE_REQUESTS = 5;
/** No fault comes this near either end, so that the game is under way before it and a mistake shows after it. */
const CLEAR_KEYS = 3;

/** The faults, one after another, for one move. */
function atOneTurn(...faults: DrillFault[]): DrillDefinition['plan'] {
  return (rng, keys) => {
    const afterKeys = between(rng, CLEAR_KEYS, keys - 1 - CLEAR_KEYS);
    return { faults: faults.map((fault) => ({ fault, afterKeys })) };
  };
}

/** The request with this number, and those just before it. */
function leadingTo({ log }: PlayedDrill, last: number): LoggedRequest[] {
  return log.filter(({ number }) => number <= last).slice(-3);
}

const plain: DrillDefinition = { name: 'plain' };

const paging: DrillDefinition = {
  name: 'paging',
  plan(rng, keys) {
    const pages: number[] = [];
    for (let left = keys; left > 0; left -= pages[pages.length - 1]) {
      pages.push(Math.min(left, between(rng, 3, 7)));
    }
    return { pages: pages.toSpliced(between(rng, 1, pages.length - 1), 0, 0) };
  },
  explain({ wrong }, { log }) {
    const read = log.filter(({ page }) => page);
    const last = read.at(-1)?.page;
    if (wrong || !last || read.some(({ page }) => !page?.hasNext)) return undefined;
    return {
      cause: `You stopped reading the route at ${last.keys === 0 ? 'an empty' : 'a short'} page, although it had a next.`,
      cure: 'Send each "next" back as ?cursor= until it is null. The size of a page tells you nothing.',
      evidence: read,
    };
  },
};

const economy: DrillDefinition = {
  name: 'economy',
  brokenRule(drill) {
    const { script, tally, log } = drill;
    if (tally.firstRefused !== undefined) {
      return {
        cause: `Request #${tally.firstRefused} was refused, and this drill allows no refused request.`,
        cure: 'Send well-formed requests with the latest ETag, and stop when the route ends. A refusal\'s "detail" says what was wrong.',
        evidence: leadingTo(drill, tally.firstRefused),
      };
    }
    const extra = tally.chosen - script.route.length;
    if (extra <= SPARE_REQUESTS) return undefined;
    const hasShortPages = log.some(({ page }) => page?.hasNext);
    const routeCure = hasShortPages
      ? 'Each page of the route is a request, so leave out its small limit.'
      : 'Read the route once.';
    return {
      cause: `You sent ${extra} requests beyond one for each key, and this drill allows ${SPARE_REQUESTS}.`,
      cure: `${routeCure} The answer to a move is the whole game with its ETag, so you need not read the game again.`,
      evidence: log.filter(({ played }) => played === undefined).slice(0, SPARE_REQUESTS + 1),
    };
  },
};

const unavailable: DrillDefinition = {
  name: 'unavailable',
  plan: atOneTurn(DrillFault.Unavailable, DrillFault.Unavailable, DrillFault.Unavailable),
  explain({ faulted, wrong }, { log }) {
    const cure =
      'A 503 passes. Wait for its Retry-After and send the same move again, at least four times in all.';
    const refused = log.filter(({ fault }) => fault);
    // Skipped keys may not show at once, since the key that is played after them can happen to fit.
    const moves = log.filter(isMove);
    const other = moves.find(
      (move, index) => index > 0 && moves[index - 1].fault && move.moves !== moves[index - 1].moves,
    );
    if (other && other.number <= (wrong?.number ?? Infinity)) {
      return {
        cause: 'You went on to another key after a 503, but that move had not been played.',
        cure,
        evidence: log.filter(
          (request) => request.fault !== undefined || request === other || request === wrong,
        ),
      };
    }
    return faulted && !wrong
      ? { cause: `You gave up after ${plural(refused.length, 'answer')} of 503.`, cure }
      : undefined;
  },
};

const rateLimited: DrillDefinition = {
  name: 'rate-limited',
  plan: atOneTurn(DrillFault.RateLimited),
  brokenRule({ tally, log }) {
    // A client that never got the 429 cannot know that it should wait.
    const limited = log.find(({ fault, status }) => fault === DrillFault.RateLimited && status === 429);
    const early = log.find(({ number }) => number === tally.firstEarly);
    if (!limited || !early) return undefined;
    return {
      cause: `The 429 said Retry-After: ${DRILL_WAIT_SECONDS}, but your next request came after ${((early.at - limited.at) / 1000).toFixed(3)} s.`,
      cure: 'Sleep for as many seconds as Retry-After says. Until then, do not even read this game.',
      evidence: [limited, early],
    };
  },
  explain({ faulted, wrong, isSkipped }) {
    if (!faulted || (wrong && !isSkipped)) return undefined;
    return {
      cause: wrong
        ? 'You went on to the next key after a 429, but that move had not been played.'
        : 'You gave up after a 429.',
      cure: 'Sleep for as many seconds as Retry-After says, and then send the same move again.',
    };
  },
};

const lostAnswer: DrillDefinition = {
  name: 'lost-answer',
  plan(rng, keys) {
    const faults = [DrillFault.ClosedBeforeStoring, DrillFault.ClosedAfterStoring];
    if (rng.below(2) === 1) faults.reverse();
    // They are kept apart, so that the recovery from one never meets the other.
    const first = between(rng, CLEAR_KEYS, keys - 1 - 2 * CLEAR_KEYS);
    const turns = [first, between(rng, first + CLEAR_KEYS, keys - 1 - CLEAR_KEYS)];
    return { faults: faults.map((fault, index) => ({ fault, afterKeys: turns[index] })) };
  },
  explain({ faulted, wrong, isDoubled, isSkipped }) {
    const cure =
      'A lost answer does not tell you whether the move was stored. Send it again with the same Idempotency-Key ' +
      'or the same If-Match, or read the game and go on from its turn.';
    if (!faulted) return undefined;
    if (!wrong) return { cause: 'An answer was lost, which a proxy shows as 502, and you gave up.', cure };
    if (faulted.fault === DrillFault.ClosedBeforeStoring) {
      const cause =
        'You took a lost answer for a stored move, but the move had not been stored, so its key was skipped.';
      return isSkipped ? { cause, cure } : undefined;
    }
    if (!isDoubled) return undefined;
    const key = wrong.idempotencyKey === undefined ? 'no Idempotency-Key' : 'a new Idempotency-Key';
    const guard = wrong.ifMatch === undefined ? key : `${key} and an If-Match that let it through`;
    return {
      cause: `The move was stored, its answer was lost, you sent it again with ${guard}, and it was played twice.`,
      cure: `${cure} If your own code did not repeat it, your HTTP library did, so set the header on the first try.`,
    };
  },
};

const conflict: DrillDefinition = {
  name: 'conflict',
  plan: atOneTurn(DrillFault.PartnerMoved),
  explain({ faulted, wrong, isDoubled }) {
    const cure =
      'Send the last ETag as If-Match with every move. After a 412, read the game and choose the key for its turn.';
    if (!faulted) return undefined;
    if (!wrong) {
      return { cause: 'A partner moved first, your move was refused with 412, and you gave up.', cure };
    }
    if (wrong === faulted) {
      return {
        cause:
          'A partner played the next key first. Your move had no If-Match with a version, so the key was played twice.',
        cure: `${cure} An Idempotency-Key or an earlier read cannot stop another player's move.`,
      };
    }
    const cause = 'After the 412 you sent the same key again, but the partner had played it already.';
    return isDoubled ? { cause, cure } : undefined;
  },
};

export const DRILLS: readonly DrillDefinition[] = [
  plain,
  paging,
  economy,
  unavailable,
  rateLimited,
  lostAnswer,
  conflict,
];
