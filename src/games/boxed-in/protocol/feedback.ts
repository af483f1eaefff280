import { isMove, type LoggedRequest, type PlayedDrill } from '../../../engine/drill';
import { formatRequests, LINE_WIDTH } from '../../../engine/drill-log';
import { ErrorCode } from '../../../platform/errors';
import { type Diagnosis, DRILLS } from './drills';
import { findMistake, type Mistake } from './mistake';

const MAX_SHOWN = 6;

const FOLLOW_ROUTE =
  'Read GET /v1/games/{id}/route, and send its keys to /moves in order, one in each request.';
const NEW_KEY = 'Make a new Idempotency-Key for each new move, and keep it only for repeats of that move.';

const CURES: Partial<Record<ErrorCode, string>> = {
  [ErrorCode.MalformedRequest]: 'Send JSON, such as {"moves": "d"}.',
  [ErrorCode.InvalidInput]: 'Send exactly one key in each request, as in {"moves": "d"}.',
  [ErrorCode.Forbidden]: 'A drill allows no undo, redo or restart, so send only the keys of the route.',
  [ErrorCode.StaleVersion]:
    'Send the ETag of the latest answer as If-Match. After a 412, read the game and go on from its turn.',
  [ErrorCode.IdempotencyKeyReused]: NEW_KEY,
};

/** Shows the requests round a drill's mistake, what went wrong, and the cure. Undefined if the drill was passed. */
export function explainFailure(drill: PlayedDrill): string | undefined {
  const definition = DRILLS.find(({ name }) => name === drill.script.name);
  const mistake = findMistake(drill);
  const diagnosis = mistake
    ? {
        evidence: mistake.leadUp,
        ...(definition?.explain?.(mistake, drill) ?? explainAnyMistake(mistake, drill)),
      }
    : definition?.brokenRule?.(drill);
  if (!diagnosis) return undefined;
  const { cause, cure, evidence = [] } = diagnosis;
  const requests = formatRequests(fewOf(evidence), drill.log.at(0)?.at ?? 0);
  return [...requests, ...wrap(`What went wrong: ${cause}`), ...wrap(`The usual cure: ${cure}`)].join('\n');
}

function explainAnyMistake(
  { wrong, isDoubled, leadUp }: Mistake,
  { script: { route }, tally }: PlayedDrill,
): Diagnosis {
  // A true repeat is of the key that the game played last.
  const isKeyReused = (request: LoggedRequest): boolean =>
    isMove(request) &&
    request.status === 200 &&
    request.played === undefined &&
    request.moves !== route[request.keys - 1];
  if (leadUp.some(isKeyReused)) {
    return {
      cause: 'You sent a new move with an Idempotency-Key that you had used before, so it was not played.',
      cure: NEW_KEY,
    };
  }
  if (wrong) {
    const expected = route.at(wrong.keys - 1);
    const right = expected === undefined ? 'the route had ended' : `the route has ${expected} there`;
    return {
      cause: `Key ${wrong.keys} was ${wrong.played}${isDoubled ? ' again' : ''}, but ${right}.`,
      cure: `${FOLLOW_ROUTE} Wait for each answer before you send the next key.`,
    };
  }
  const last = leadUp.findLast(({ method }) => method === 'POST');
  const refused = last?.code === undefined ? '' : `, and your last move was refused with ${last.code}`;
  return {
    cause: `The game got ${tally.keys} of the route's ${route.length} keys${refused}.`,
    cure: (last?.code && CURES[last.code]) ?? FOLLOW_ROUTE,
  };
}

/** Both ends of a long run, since the fault is at its start and the mistake at its end. */
function fewOf(requests: readonly LoggedRequest[]): readonly LoggedRequest[] {
  if (requests.length <= MAX_SHOWN) return requests;
  return [...requests.slice(0, MAX_SHOWN / 2), ...requests.slice(-MAX_SHOWN / 2)];
}

function wrap(text: string): string[] {
  return text.match(new RegExp(`\\S.{0,${LINE_WIDTH - 1}}(?= |$)`, 'g')) ?? [];
}
