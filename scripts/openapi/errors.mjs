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
    [requestBody || isIn('query') || has('index'), 'invalid-input'],
    [has('Idempotency-Key'), 'idempotency-key-reused'],
  ];
  return rules.flatMap(([applies, ...codes]) => (applies ? codes : []));
}

const RETRY_AFTER = {
  'Retry-After': { description: 'The seconds to wait before trying again.', schema: { type: 'integer' } },
};

/** Gives an operation one response for each error status, which lists its codes. */
export function addErrors(path, operation, { PROBLEMS, PROBLEM_TYPE }) {
  const codes = new Set([...impliedCodes(path, operation), ...(operation['x-errors'] ?? [])]);
  delete operation['x-errors'];
  const content = { [PROBLEM_TYPE]: { schema: { $ref: '#/components/schemas/Problem' } } };
  for (const code of codes) {
    if (!PROBLEMS[code]) throw new Error(`${operation.operationId} names the unknown error code ${code}.`);
    const [status, meaning] = PROBLEMS[code];
    const earlier = operation.responses[status]?.description;
    operation.responses[status] = {
      description: [earlier, `\`${code}\`: ${meaning}`].filter(Boolean).join('\n\n'),
      headers: status === 429 || status === 503 ? RETRY_AFTER : undefined,
      content,
    };
  }
  operation.responses.default = { description: 'Any other error.', content };
}
