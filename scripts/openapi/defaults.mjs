// Postman sends every optional parameter, and makes up a value for one that has no default, such as `If-Match: <string>`.

const ENUM_DEFAULTS = {
  Notation: 'keys',
  BoardFormat: 'text',
  CollectionFormat: 'sok',
  GradesFormat: 'json',
};

/** Gives each optional parameter a default that is the same as leaving it out. */
export function addDefaults({ paths, components }) {
  // Beside a reference it would be ignored, and on a body's field openapi-typescript would make the field required.
  for (const [name, value] of Object.entries(ENUM_DEFAULTS)) components.schemas[name].default = value;
  const parameters = Object.values(paths)
    .flatMap((item) => Object.values(item))
    .flatMap((operation) => operation.parameters);
  for (const parameter of parameters) {
    if (!parameter.required) parameter.schema = withDefault(parameter, components.schemas);
  }
}

function withDefault({ name, schema }, schemas) {
  const target = schemas[schema.$ref?.split('/').pop()];
  if ('default' in (target ?? schema)) return schema;
  // An empty one of these stays an error: a bare `?dryRun` is not meant to be false, nor an empty version to match.
  if (name === 'If-Match') return { ...schema, default: '*' };
  if (schema.type === 'boolean') return { ...schema, default: false };
  if (schema.type === 'array') return { ...schema, default: [] };
  // Postman sends null as an empty value, and the server takes that for none.
  return { ...(target ? { type: target.type, allOf: [schema] } : schema), nullable: true, default: null };
}
