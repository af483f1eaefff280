import { requireSimpleJson } from '../../../src/platform/http/json-size';

const fields = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, 0]));

test.each([
  ['1,000 fields', fields(1_000)],
  [
    'the most answers that the checker takes',
    { answers: Array(5_000).fill({ input: fields(8), output: { person: { row: 0, col: 0 } } }) },
  ],
  [
    'brackets, colons and quotes in a string',
    { text: '\\"[{:'.repeat(50_000), more: '\\', last: '[:'.repeat(30_000) },
  ],
])('%s may be parsed', (_what, body) => {
  expect(() => requireSimpleJson(JSON.stringify(body))).not.toThrow();
});

test.each([
  ['body', 'has an object of more than 1,000 fields', fields(90_000)],
  ['wide', 'has an object of more than 1,000 fields', { first: {}, wide: [fields(1_001)] }],
  ['board', 'holds more than 25,000 objects and arrays', { rows: 1, board: Array(25_000).fill({}) }],
])('%s %s', (field, message, body) => {
  expect(() => requireSimpleJson(JSON.stringify(body))).toThrow(
    expect.objectContaining({ errors: [{ field, message }] }),
  );
});
