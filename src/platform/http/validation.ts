import { type FieldErrors, type TsoaRoute, type ValidateError, ValidationService } from '@tsoa/runtime';
import { invalidFields, type Refusal } from '../errors';

/** The most faults that one answer names. */
const MAX_FIELDS = 20;
/** For an array that states no limit of its own. */
const MAX_ITEMS = 1_000;

/**
 * Mends four checks in tsoa's validator, which the generated routes give no other way to replace.
 * Its enum check turns any value into a string, so that `["keys"]` passes and `{"toString": 1}` throws.
 * Its array check visits every item before it counts them, so that a huge array is refused slowly.
 * Its object check lists every fault, counts them all again for each object, and refuses null for an optional field.
 * Its union check copies the value by recursion and buries the cause.
 */
export function tightenValidation(): void {
  const { prototype } = ValidationService;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- each is called with its own `this` below
  const { validateEnum, validateArray, validateModel, validateNestedObjectLiteral } = prototype;

  prototype.validateEnum = function (name, value, errors, members, parent): unknown {
    const isComparable = typeof value === 'string' || members?.some((member) => member === value);
    return validateEnum.call(this, name, isComparable ? value : undefined, errors, members, parent);
  };

  prototype.validateArray = function (name, value, errors, isBody, schema, validators, parent = '') {
    const most = validators?.maxItems?.value ?? MAX_ITEMS;
    if (Array.isArray(value) && value.length > most) {
      errors[parent + name] = { message: `maxItems ${most}` };
      return undefined;
    }
    return validateArray.call(this, name, value, errors, isBody, schema, validators, parent);
  };

  prototype.validateModel = function (input): unknown {
    if (Object.keys(input.fieldErrors).length >= MAX_FIELDS) return undefined;
    const { modelDefinition: model } = input;
    if (model.dataType === 'refObject') dropNulls(this, input.value, model.properties);
    return validateModel.call(this, input);
  };

  prototype.validateNestedObjectLiteral = function (
    name,
    value,
    errors,
    isBody,
    properties,
    ...rest
  ): unknown {
    dropNulls(this, value, properties);
    return validateNestedObjectLiteral.call(this, name, value, errors, isBody, properties, ...rest);
  };

  prototype.validateUnion = function (name, value, errors, isBody, union, parent = ''): unknown {
    if (value === null && union.subSchemas?.some(({ enums }) => enums?.includes(null))) return null;
    if (value === undefined) return undefined;
    const members = membersOf(union);
    if (members.length === 1) return this.ValidateParam(members[0], value, name, errors, isBody, parent);

    const validator = withoutSideEffects(this);
    const failures: FieldErrors[] = [];
    for (const member of members) {
      const found: FieldErrors = {};
      const valid: unknown = validator.ValidateParam(member, value, name, found, isBody, parent);
      if (Object.keys(found).length === 0) return valid;
      failures.push(found);
    }
    Object.assign(errors, explainFailures(failures, parent + name));
    return undefined;
  };
}

/** Classes in C# and Java send null for what is unset. It stays only where the field's type gives it a meaning. */
function dropNulls(
  service: ValidationService,
  value: unknown,
  properties: Readonly<Record<string, TsoaRoute.PropertySchema>> = {},
): void {
  if (typeof value !== 'object' || value === null) return;
  for (const [name, property] of Object.entries(properties)) {
    if (property.required || Reflect.get(value, name) !== null) continue;
    const faults: FieldErrors = {};
    service.ValidateParam(property, null, name, faults, true);
    if (Object.keys(faults).length > 0) Reflect.deleteProperty(value, name);
  }
}

/** A union's members apart from null and undefined, with its literals joined into one enum. */
function membersOf({ subSchemas = [], validators }: TsoaRoute.PropertySchema): TsoaRoute.PropertySchema[] {
  const enums = subSchemas.flatMap((member) => member.enums ?? []).filter((literal) => literal !== null);
  const others = subSchemas
    .filter(({ dataType }) => dataType !== 'enum' && dataType !== 'undefined')
    .map((member) => ({ ...member, validators: { ...validators, ...member.validators } }));
  return enums.length > 0 ? [{ dataType: 'enum', enums }, ...others] : others;
}

/**
 * tsoa writes defaults into the objects that it checks, which would spoil them for a union's next member.
 * This validator copies an object one level at a time, so it goes no deeper than the schema does.
 */
function withoutSideEffects(service: ValidationService): ValidationService {
  const validateCopy: ValidationService['ValidateParam'] = (schema, value: unknown, ...rest): unknown => {
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    return ValidationService.prototype.ValidateParam.call(
      validator,
      schema,
      isObject ? { ...value } : value,
      ...rest,
    );
  };
  const validator = new Proxy(service, {
    get: (target, key): unknown => (key === 'ValidateParam' ? validateCopy : Reflect.get(target, key)),
  });
  return validator;
}

/** The faults against the nearest member of the right shape, or else all that the field may be. */
function explainFailures(failures: FieldErrors[], field: string): FieldErrors {
  const nearest = failures
    .filter((found) => !(field in found))
    .sort((a, b) => Object.keys(a).length - Object.keys(b).length)
    .at(0);
  if (nearest) return nearest;
  const rules = new Set(failures.map((found) => reword(found[field].message)));
  return { [field]: { message: [...rules].join(', or ') } };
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

function reword(message: string): string {
  const rewording = REWORDINGS.find(([pattern]) => pattern.test(message));
  return rewording ? message.replace(...rewording) : message;
}

/** Says in plain words what tsoa found. */
export function refusalOfValidation({ fields }: ValidateError): Refusal {
  const paths = Object.keys(fields).slice(0, MAX_FIELDS);
  return invalidFields(
    paths.map((path) => ({
      field: path.replace(/^(_?body|query)\.|^_(?=body$)/, '').replace(/\.\$(\d+)/g, '[$1]'),
      message: reword(fields[path].message),
    })),
  );
}
