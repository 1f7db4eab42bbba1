// Finds where a newer OpenAPI document breaks a program that was written against an older one.
import { isDeepStrictEqual } from 'node:util';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
/** No two values of these can be ranked, so each may only stay as it is, or go. */
const RULES = ['pattern', 'format', 'multipleOf', 'uniqueItems', 'allOf', 'not', 'prefixItems', '$ref'];

const valuesOf = (schema) => ('const' in schema ? [schema.const] : schema.enum);
const added = (before: string[] = [], after: string[] = []) => after.filter((item) => !before.includes(item));
const isWithin = (narrow, wide) => !wide || narrow === wide || (narrow === 'integer' && wide === 'number');

/** Takes a union apart into schemas of one type each. */
function variantsOf({ anyOf, oneOf, ...schema }) {
  const members = anyOf ?? oneOf;
  if (members) return members.flatMap((member) => variantsOf({ ...schema, ...member }));
  return [schema.type].flat().map((type) => ({ ...schema, type }));
}

/** A variant has to agree with just one candidate, so the nearest one speaks for all. */
const fewest = (outcomes: string[][]) => outcomes.toSorted((one, other) => one.length - other.length)[0];

function* fieldBreaks(before, after, at: string, compare) {
  for (const [name, field] of Object.entries(before.properties ?? {})) {
    const kept = after.properties?.[name];
    yield* kept ? compare(field, kept, `${at}.${name}`) : [`${at}.${name} is gone`];
  }
}

function* narrowings(before, after, at: string) {
  for (const bound of LOWER_BOUNDS)
    if (after[bound] > (before[bound] ?? -Infinity)) yield `${at} has a higher ${bound}`;
  for (const bound of UPPER_BOUNDS)
    if (after[bound] < (before[bound] ?? Infinity)) yield `${at} has a lower ${bound}`;
  for (const rule of RULES)
    if (rule in after && !isDeepStrictEqual(before[rule], after[rule])) yield `${at} has a new ${rule}`;
  if ('default' in before && !isDeepStrictEqual(before.default, after.default))
    yield `${at} has another default`;

  if (valuesOf(after)) {
    if (!valuesOf(before)) yield `${at} takes only listed values`;
    for (const value of added(valuesOf(after), valuesOf(before))) yield `${at} no longer takes ${value}`;
  }

  for (const name of added(before.required, after.required)) yield `${at}.${name} is now required`;
  yield* fieldBreaks(before, after, at, inputBreaks);
  if (after.items) yield* inputBreaks(before.items ?? {}, after.items, `${at}[]`);
  if (after.propertyNames)
    yield* inputBreaks(before.propertyNames ?? { type: 'string' }, after.propertyNames, `${at} key`);

  if (before.additionalProperties === false) return;
  if (after.additionalProperties === false) yield `${at} refuses other fields`;
  else if (after.additionalProperties)
    yield* inputBreaks(before.additionalProperties ?? {}, after.additionalProperties, `${at}.*`);
}

/** All that was accepted must still be. */
function inputBreaks(before, after, at: string): string[] {
  return variantsOf(before).flatMap((old) => {
    const candidates = variantsOf(after).filter(({ type }) => isWithin(old.type, type));
    const outcomes = candidates.map((candidate) => [...narrowings(old, candidate, at)]);
    return fewest(outcomes) ?? [`${at} no longer takes ${old.type ?? 'every type'}`];
  });
}

function* losses(before, after, at: string) {
  if (before.format && before.format !== after.format) yield `${at} is no longer a ${before.format}`;
  for (const name of added(after.required, before.required))
    if (after.properties?.[name]) yield `${at}.${name} may now be missing`;
  yield* fieldBreaks(before, after, at, answerBreaks);
  if (before.items) yield* answerBreaks(before.items, after.items ?? {}, `${at}[]`);
  if (before.additionalProperties)
    yield* answerBreaks(before.additionalProperties, after.additionalProperties || {}, `${at}.*`);
}

/** Whatever may be answered now must be readable as before, and each shape that had fields must remain. */
function answerBreaks(before, after, at: string): string[] {
  const [olds, news] = [variantsOf(before), variantsOf(after)];
  const compare = (old, now) => (isWithin(now.type, old.type) ? [[...losses(old, now, at)]] : []);
  const unreadable = news.flatMap(
    (now) =>
      fewest(olds.flatMap((old) => compare(old, now))) ?? [`${at} may now be ${now.type ?? 'anything'}`],
  );
  const withdrawn = olds
    .filter(({ type }) => type !== 'null')
    .flatMap(
      (old) =>
        fewest(news.flatMap((now) => compare(old, now))) ??
        (old.properties || old.items ? [`${at} is gone`] : []),
    );
  return [...new Set([...unreadable, ...withdrawn])];
}

function* contentBreaks(before, after, at: string, compare) {
  for (const [mediaType, { schema }] of Object.entries(before?.content ?? {})) {
    const kept = after?.content?.[mediaType];
    yield* kept ? compare(schema, kept.schema, at) : [`${at} as ${mediaType} is gone`];
  }
}

/** Parameters are compared as the fields of one object. */
function parametersOf({ parameters = [] }) {
  const nameOf = (parameter) => `${parameter.in}.${parameter.name}`;
  return {
    type: 'object',
    properties: Object.fromEntries(parameters.map((parameter) => [nameOf(parameter), parameter.schema])),
    required: parameters.filter(({ required }) => required).map(nameOf),
  };
}

function* operationBreaks(before, after, route: string) {
  if (!before.security?.length && after.security?.length) yield `${route} now needs a token`;
  yield* inputBreaks(parametersOf(before), parametersOf(after), `${route} parameters`);

  if (after.requestBody?.required && !before.requestBody?.required) yield `${route} body is now required`;
  yield* contentBreaks(before.requestBody, after.requestBody, `${route} body`, inputBreaks);

  for (const [status, answer] of Object.entries(before.responses))
    yield* contentBreaks(answer, after.responses[status], `${route} answer ${status}`, answerBreaks);
}

/** One line for each break. New routes, optional inputs, answer fields and enum values are none. */
export function breaksBetween(before, after): string[] {
  return Object.entries(before.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, operation]) => {
      const route = `${method.toUpperCase()} ${path}`;
      const kept = after.paths[path]?.[method];
      return kept ? [...operationBreaks(operation, kept, route)] : [`${route} is gone`];
    }),
  );
}
