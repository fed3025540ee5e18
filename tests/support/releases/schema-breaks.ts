/** Compares two OpenAPI documents. Each finding is a way in which a program written for the earlier one could fail. */

const LOWER_LIMITS = ['minimum', 'minLength', 'minItems'];
const UPPER_LIMITS = ['maximum', 'maxLength', 'maxItems'];

const formsOf = (schema) =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(formsOf) ?? [schema.type].flat().map((type) => ({ ...schema, type }));
const missingFrom = (list: string[] = [], wanted: string[] = []) => wanted.filter((name) => !list.includes(name));
const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);

function tighterRules(before, now): string[] {
  const changed = (name: string) => JSON.stringify(now[name]) !== JSON.stringify(before[name]);
  return [
    ...LOWER_LIMITS.filter((name) => now[name] > (before[name] ?? -Infinity)),
    ...UPPER_LIMITS.filter((name) => now[name] < (before[name] ?? Infinity)),
    ...['pattern', 'format'].filter((name) => name in now && changed(name)),
    ...['default'].filter((name) => name in before && changed(name)),
    ...(valuesOf(now) ? missingFrom(valuesOf(now), valuesOf(before) ?? ['any value']) : []),
    ...missingFrom(before.required, now.required),
  ].map((rule) => `stricter about ${rule}`);
}

function formBreaks(before, now, direction: 'request' | 'reply'): string[] {
  if (before.type !== now.type) return [`${before.type} became ${now.type}`];
  const within = (name: string, earlier, later) =>
    later ? schemaBreaks(earlier, later, direction).map((found) => `${name}: ${found}`) : [`${name} is gone`];
  return [
    ...(direction === 'request'
      ? tighterRules(before, now)
      : missingFrom(now.required, before.required).map((name) => `${name} may be missing`)),
    ...Object.entries(before.properties ?? {}).flatMap(([name, schema]) =>
      within(name, schema, now.properties?.[name]),
    ),
    ...(before.items ? within('items', before.items, now.items) : []),
  ];
}

/** A request must still be taken in each form it had. A reply may come only in forms that it had. */
function schemaBreaks(before, now, direction: 'request' | 'reply'): string[] {
  const pairings = formsOf(direction === 'request' ? before : now).map((form) =>
    formsOf(direction === 'request' ? now : before).map((other) =>
      direction === 'request' ? formBreaks(form, other, direction) : formBreaks(other, form, direction),
    ),
  );
  return pairings.flatMap((tries) => tries.toSorted((a, b) => a.length - b.length)[0]);
}

/** All that a caller sends or gets as one schema, so that one comparison covers it. */
const objectOf = (entries, required: string[] = []) => ({
  type: 'object',
  properties: Object.fromEntries(entries),
  required,
});
const contentOf = ({ content = {} } = {}) =>
  objectOf(Object.entries(content).map(([type, { schema = {} }]) => [type, schema]));

function requestOf({ parameters = [], requestBody, security = [] }) {
  const credentials = security.flatMap(Object.keys);
  return objectOf(
    [
      ...parameters.map(({ name, schema }) => [name, schema]),
      ['body', contentOf(requestBody)],
      ['credential', { enum: credentials.length ? credentials : undefined }],
    ],
    parameters.filter(({ required }) => required).map(({ name }) => name),
  );
}

const replyOf = ({ responses }) =>
  objectOf(Object.entries(responses).map(([status, reply]) => [status, contentOf(reply)]));

export function breaksBetween(before, now): string[] {
  return Object.entries(before.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, earlier]) => {
      const later = now.paths[path]?.[method];
      if (!later) return [`${method} ${path} is gone`];
      return [
        ...schemaBreaks(requestOf(earlier), requestOf(later), 'request'),
        ...schemaBreaks(replyOf(earlier), replyOf(later), 'reply'),
      ].map((found) => `${method} ${path}: ${found}`);
    }),
  );
}
