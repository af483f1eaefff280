/** The codes that follow from an operation's shape. A controller names the rest in `x-errors`. */
function impliedCodes(path, { parameters, requestBody, security }) {
  const has = (name) => parameters.some((parameter) => parameter.name === name);
  const isIn = (place) => parameters.some((parameter) => parameter.in === place);
  const rules = [
    [path.startsWith('/v1/'), 'malformed-request', 'unauthorized', 'rate-limited', 'unavailable'],
    [security.some(({ bearer }) => bearer?.includes('staff')), 'forbidden'],
    // A tutor is refused another section's work, and a hidden collection or its levels.
    [isIn('path') && !path.startsWith('/v1/watch/'), 'forbidden'],
    [/^\/v1\/boxed-in\/(games|solve)$/.test(path), 'forbidden'],
    [isIn('path'), 'not-found'],
    [/^\/v1\/(games|watch)\/|\/attempts$/.test(path), 'rules-unavailable'],
    [has('If-Match'), 'stale-version'],
    [requestBody, 'too-large'],
    // Every route refuses a misplaced query parameter.
    [true, 'invalid-input'],
    [has('Idempotency-Key'), 'idempotency-key-reused'],
  ];
  return rules.flatMap(([applies, ...codes]) => (applies ? codes : []));
}

const RETRY_AFTER = {
  'Retry-After': { description: 'The seconds to wait before trying again.', schema: { type: 'integer' } },
};

const REQUEST_ID = '6f1c2a9e-4b7d-4e35-9a08-d52c7b3e81f4';

/** Gives an operation one response for each error status, which lists its codes and shows the first as a sample. */
export function addErrors(path, operation, { PROBLEMS, PROBLEM_TYPE, problemOf }) {
  const codes = new Set([...(operation['x-errors'] ?? []), ...impliedCodes(path, operation)]);
  delete operation['x-errors'];
  const contentFor = (code) => ({
    [PROBLEM_TYPE]: {
      schema: { $ref: '#/components/schemas/Problem' },
      example: problemOf({ code, message: PROBLEMS[code][1], errors: [] }, REQUEST_ID),
    },
  });
  for (const code of codes) {
    if (!PROBLEMS[code]) throw new Error(`${operation.operationId} names the unknown error code ${code}.`);
    const [status, meaning] = PROBLEMS[code];
    const earlier = operation.responses[status];
    operation.responses[status] = {
      description: [earlier?.description, `\`${code}\`: ${meaning}`].filter(Boolean).join('\n\n'),
      headers: status === 429 || status === 503 ? RETRY_AFTER : undefined,
      content: earlier?.content ?? contentFor(code),
    };
  }
  operation.responses.default = { description: 'Any other error.', content: contentFor('internal') };
}
