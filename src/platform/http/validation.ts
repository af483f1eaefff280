import { type ValidateError, ValidationService } from '@tsoa/runtime';
import { invalidFields, type Refusal } from '../errors';

/**
 * Mends three checks in tsoa's validator, which the generated routes give no other way to replace.
 * Its enum check turns any value into a string, so that `["keys"]` passes and `{"toString": 1}` throws.
 * Its array check visits every item before it counts them, so that a huge array is refused slowly.
 * Its union check copies the value by recursion and buries the cause; every union here is `X | null`.
 */
export function tightenValidation(): void {
  const { prototype } = ValidationService;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- each is called with its own `this` below
  const { validateEnum, validateArray } = prototype;

  prototype.validateEnum = function (name, value, ...rest): unknown {
    return validateEnum.call(this, name, typeof value === 'string' ? value : null, ...rest);
  };

  prototype.validateArray = function (name, value, errors, isBody, schema, validators, parent = '') {
    const most = validators?.maxItems?.value ?? Infinity;
    if (Array.isArray(value) && value.length > most) {
      errors[parent + name] = { message: `maxItems ${most}` };
      return undefined;
    }
    return validateArray.call(this, name, value, errors, isBody, schema, validators, parent);
  };

  prototype.validateUnion = function (name, value, errors, isBody, { subSchemas = [] }, parent): unknown {
    return value === null ? null : this.ValidateParam(subSchemas[0], value, name, errors, isBody, parent);
  };
}

const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^'.*' is required$/s, 'is required'],
  [/^".*" is an excess property.*$/s, 'is not a known field'],
  [/^invalid string value$/, 'must be a string'],
  [/^invalid integer number$/, 'must be a whole number'],
  [/^invalid float number$/, 'must be a number'],
  [/^invalid boolean value$/, 'must be true or false'],
  [/^invalid array$/, 'must be an array'],
  [/^invalid object$/, 'must be a JSON object'],
  [/^min (.*)$/, 'must be at least $1'],
  [/^max (.*)$/, 'must be at most $1'],
  [/^minLength (.*)$/, 'must have at least $1 characters'],
  [/^maxLength (.*)$/, 'must have at most $1 characters'],
  [/^minItems (.*)$/, 'must have at least $1 items'],
  [/^maxItems (.*)$/, 'must have at most $1 items'],
  [/^Not match in '(.*)'$/, 'must match $1'],
  [/^should be one of the following; \[(.*)\]$/, 'must be one of $1'],
];

const MAX_FIELDS = 20;

/** Says in plain words what tsoa found. */
export function refusalOfValidation({ fields }: ValidateError): Refusal {
  const paths = Object.keys(fields).slice(0, MAX_FIELDS);
  return invalidFields(
    paths.map((path) => {
      const { message } = fields[path];
      const rewording = REWORDINGS.find(([pattern]) => pattern.test(message));
      return {
        field: path.replace(/^(_?body|query)\.|^_(?=body$)/, '').replace(/\.\$(\d+)/g, '[$1]'),
        message: rewording ? message.replace(...rewording) : message,
      };
    }),
  );
}
