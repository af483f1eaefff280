const PROSE = ['description', 'summary', 'title', 'example', 'examples', 'externalDocs', 'deprecated'];
const show = (value: unknown) => JSON.stringify(value) ?? 'absent';

/** tsoa wraps a reference in `allOf` when it has a description. */
function unwrap({ allOf, ...rest }) {
  return allOf?.length === 1 ? { ...allOf[0], ...rest } : { allOf, ...rest };
}

/** The names of the schemas that `root` refers to, directly or not. */
function schemasUnder(root, spec, found = new Set<string>()) {
  for (const [, name] of JSON.stringify(root).matchAll(/"#\/components\/schemas\/([^"]+)"/g)) {
    if (!found.has(name)) schemasUnder(spec.components.schemas[name], spec, found.add(name));
  }
  return found;
}

/** Every way in which `after` differs from `before`, other than by additions, order and wording. */
export function breakingChanges(before, after) {
  const changes: string[] = [];

  function same(at: string, old, now) {
    if (show(old) !== show(now)) changes.push(`${at}: ${show(old)} became ${show(now)}`);
  }

  function kept(at: string, old = [], now = []) {
    const present = now.map(show);
    for (const item of old.map(show)) if (!present.includes(item)) changes.push(`${at}: ${item} was removed`);
  }

  function each(at: string, old = {}, now = {}, compare) {
    for (const key of Object.keys(old)) {
      if (Object.hasOwn(now, key)) compare(`${at} ${key}`.trim(), old[key], now[key], key);
      else changes.push(`${at} ${key}: was removed`.trim());
    }
  }

  function schema(
    at: string,
    oldSchema = {},
    newSchema = {},
    use: { isSent?: boolean; isReceived?: boolean; isParameter?: boolean },
  ) {
    const [old, now] = [oldSchema, newSchema].map(unwrap);
    for (const key of new Set([...Object.keys(old), ...Object.keys(now)])) {
      const [a, b] = [old[key], now[key]];
      if (PROSE.includes(key)) continue;
      if (key === 'properties') each(at, a, b, (where, x, y) => schema(where, x, y, use));
      else if (key === 'enum' && a && b) kept(`${at} enum`, a, b);
      else if (key === 'nullable' && b && !use.isReceived) continue;
      // It only says what the server always did, but on a body's field it would change generated types.
      else if (key === 'default' && a === undefined && (use.isParameter || old.enum)) continue;
      else if (key === 'required') {
        const added = (b ?? []).filter((name) => !a?.includes(name));
        if (use.isSent) changes.push(...added.map((name) => `${at} ${name}: is newly required`));
        if (use.isReceived) kept(`${at} required`, a, b);
      } else if (a && b && typeof a === 'object' && key !== 'default') {
        if (Array.isArray(a)) same(`${at} ${key} length`, a.length, b.length);
        if (Array.isArray(a)) a.forEach((member, index) => schema(`${at} ${key}`, member, b[index], use));
        else schema(`${at} ${key}`, a, b, use);
      } else same(`${at} ${key}`, a, b);
    }
  }

  function content(at: string, old, now, use) {
    each(at, old, now, (where, a, b) => schema(where, a.schema, b.schema, use));
  }

  function operation(at: string, old, now) {
    same(`${at} operationId`, old.operationId, now.operationId);
    // Generated clients take the names of their classes from the tags.
    kept(`${at} tags`, old.tags, now.tags);
    kept(`${at} security`, old.security, now.security?.length ? now.security : [{}]);
    if (!old.security?.length && now.security?.length) kept(`${at} security`, [{}], now.security);

    const [oldInputs, newInputs] = [old, now].map(({ parameters = [], requestBody }) => ({
      ...Object.fromEntries(parameters.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter])),
      ...(requestBody && { body: requestBody }),
    }));
    each(at, oldInputs, newInputs, (where, a, b) => {
      schema(where, a.schema, b.schema, { isSent: true, isParameter: true });
      content(where, a.content, b.content, { isSent: true });
    });
    for (const name of Object.keys(newInputs)) {
      if (newInputs[name].required && !oldInputs[name]?.required) {
        changes.push(`${at} ${name}: is newly required`);
      }
    }

    const codesOf = ({ description = '' }) =>
      [...description.matchAll(/^`([a-z-]+)`:/gm)].map(([, code]) => code);
    each(at, old.responses, now.responses, (where, a, b) => {
      kept(`${where} codes`, codesOf(a), codesOf(b));
      content(where, a.content, b.content, { isReceived: true });
      content(`${where} header`, a.headers, b.headers, { isReceived: true });
    });
  }

  same('openapi', before.openapi, after.openapi);
  kept('servers', ...[before, after].map(({ servers }) => servers?.map(({ url }) => url)));
  each('', before.paths, after.paths, (path, old, now) => each(path, old, now, operation));
  each('security', before.components.securitySchemes, after.components.securitySchemes, (at, a, b) =>
    schema(at, a, b, {}),
  );

  const operations = Object.values(before.paths).flatMap((item) => Object.values(item));
  const sent = schemasUnder(
    operations.map(({ parameters, requestBody }) => [parameters, requestBody]),
    before,
  );
  const received = schemasUnder(
    operations.map(({ responses }) => responses),
    before,
  );
  each('', before.components.schemas, after.components.schemas, (at, old, now, name) =>
    schema(at, old, now, { isSent: sent.has(name), isReceived: received.has(name) || !sent.has(name) }),
  );
  return changes.sort();
}
