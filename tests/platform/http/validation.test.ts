import { ValidateError, ValidationService } from '@tsoa/runtime';
import { refusalOfValidation, tightenValidation } from '../../../src/platform/http/validation';

tightenValidation();

// The schemas have the form that tsoa generates for the routes.
const [STRING, NUMBER] = [{ dataType: 'string' }, { dataType: 'double' }];
const literal = (value) => ({ dataType: 'enum', enums: [value] });
const union = (...subSchemas) => ({ dataType: 'union', subSchemas });
const model = (properties) => ({ dataType: 'refObject', properties, additionalProperties: false });
const MODELS = {
  Circle: model({ radius: { ...NUMBER, required: true }, filled: { dataType: 'boolean', default: true } }),
  Square: model({ side: { ...NUMBER, required: true } }),
  Circles: model({ shape: { ref: 'Circle' } }),
  Squares: model({ shape: { ref: 'Square' } }),
};
const UNIONS = {
  'string | null': union(STRING, literal(null)),
  'null | string': union(literal(null), STRING),
  'string | undefined': union(STRING, { dataType: 'undefined' }),
  'string | number': union(STRING, NUMBER),
  'string | number | null': union(STRING, NUMBER, literal(null)),
  'string | string[]': union(STRING, { dataType: 'array', array: STRING }),
  'a | b | 3 | null': union(literal('a'), literal('b'), literal(3), literal(null)),
  'Circle | Square': union({ ref: 'Circle' }, { ref: 'Square' }),
  'Circles | Squares': union({ ref: 'Circles' }, { ref: 'Squares' }),
  'up to 5 | null': { ...union(NUMBER, literal(null)), validators: { maximum: { value: 5 } } },
};

function validate(type: string, value: unknown) {
  const config = { noImplicitAdditionalProperties: 'throw-on-extras', bodyCoercion: false };
  const fields = {};
  const valid = new ValidationService(MODELS, config).ValidateParam(
    UNIONS[type],
    value,
    'x',
    fields,
    true,
    'body.',
  );
  if (Object.keys(fields).length === 0) return { valid };
  const { errors } = refusalOfValidation(new ValidateError(fields, ''));
  return { errors: errors.map(({ field, message }) => `${field} ${message}`) };
}

test.each([
  ['string | null', ['a', 'null', null]],
  ['null | string', ['a', 'null', null]],
  ['string | undefined', ['a', undefined]],
  ['string | number | null', ['a', '1', 1, 0, null]],
  ['string | string[]', ['a', ['a'], []]],
  ['a | b | 3 | null', ['a', 'b', 3, null]],
  ['Circle | Square', [{ radius: 1, filled: false }, { side: 1 }]],
  ['Circles | Squares', [{ shape: { side: 1 } }]],
])('%s takes every member', (type, values) => {
  for (const value of values) expect(validate(type, structuredClone(value))).toEqual({ valid: value });
});

test('the member that fits gives its defaults', () => {
  expect(validate('Circle | Square', { radius: 1 })).toEqual({ valid: { radius: 1, filled: true } });
});

test.each([
  ['string | null', 5, 'x must be a string'],
  ['null | string', {}, 'x must be a string'],
  ['string | number', null, 'x must be a string, or must be a number'],
  ['string | number | null', true, 'x must be a string, or must be a number'],
  ['string | string[]', ['a', 1], 'x[1] must be a string'],
  ['a | b | 3 | null', ['a'], "x must be one of 'a','b',3"],
  ['a | b | 3 | null', 'null', "x must be one of 'a','b',3"],
  ['Circle | Square', { side: 'wide' }, 'x.side must be a number'],
  ['Circle | Square', 1, 'x must be a JSON object'],
  ['up to 5 | null', 6, 'x must be at most 5'],
])('%s refuses %j in plain words', (type, value, error) => {
  expect(validate(type, value)).toEqual({ errors: [error] });
});

test.each(Object.keys(UNIONS))('%s refuses a deeply nested value without descending into it', (type) => {
  for (const wrap of [(inner) => [inner], (inner) => ({ shape: inner })]) {
    let value = {};
    for (let depth = 0; depth < 100_000; depth++) value = wrap(value);
    expect(validate(type, value).errors.length).toBeGreaterThan(0);
  }
});
