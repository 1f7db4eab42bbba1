import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { breaksBetween } from '#tests/support/openapi-breaks.ts';

const documentOf = (operation) => ({ paths: { '/a': { post: { responses: {}, ...operation } } } });
const between = (before, after) => breaksBetween(documentOf(before), documentOf(after));

const contentOf = (schema, io) => ({
  content: { 'application/json': { schema: z.toJSONSchema(schema, { io }) } },
});
const taking = (schema) => ({ requestBody: contentOf(schema, 'input') });
const giving = (schema) => ({ responses: { 200: contentOf(schema, 'output') } });

const [text, number] = [z.string(), z.number()];
const named = z.object({ name: text });
const counted = z.object({ count: number });

describe('a request', () => {
  test.each([
    ['.name is gone', named, z.object({})],
    ['.name is now required', named.partial(), named],
    ['.count is now required', named, named.extend(counted.shape)],
    [' refuses other fields', named, named.strict()],
    [' has a higher minimum', number.min(0), number.min(1)],
    [' has a higher exclusiveMinimum', number.min(0), number.positive()],
    [' has a lower maximum', number, number.max(9)],
    [' has a higher minLength', text, text.min(1)],
    [' has a lower maxLength', text.max(9), text.max(8)],
    [' has a lower maxItems', z.array(text), z.array(text).max(9)],
    [' has a new pattern', text, text.regex(/a/)],
    [' has a new pattern', text.regex(/a/), text.regex(/b/)],
    [' has another default', number.default(1), number.default(2)],
    [' no longer takes b', z.enum(['a', 'b']), z.literal('a')],
    [' takes only listed values', text, z.enum(['a', 'b'])],
    [' no longer takes null', text.nullable(), text],
    [' no longer takes number', number, z.int()],
    [' no longer takes string', z.union([text, number]), number],
    ['[].name has a lower maxLength', z.array(named), z.array(z.object({ name: text.max(9) }))],
    ['.* no longer takes string', z.record(text, text), z.record(text, number)],
    [' key has a lower maxLength', z.record(text, text), z.record(text.max(9), text)],
  ])('breaks when the body%s', (words, before, after) => {
    expect(between(taking(before), taking(after))).toEqual([`POST /a body${words}`]);
  });

  test.each([
    ['a new optional field', named, named.extend({ count: number.optional() })],
    ['a field made optional', named, named.partial()],
    ['a new enum value', z.enum(['a']), z.enum(['a', 'b'])],
    ['wider bounds', z.int().min(1).max(8), number.min(0)],
    ['a new type, and no pattern', text.regex(/a/), text.nullable()],
  ])('may take %s', (_name, before, after) => {
    expect(between(taking(before), taking(after))).toEqual([]);
  });
});

describe('an answer', () => {
  test.each([
    ['.name is gone', named, z.object({})],
    ['.name is gone', named.partial(), z.object({})],
    ['.name may now be missing', named, named.partial()],
    ['.count is gone', z.union([named, counted]), named],
    [' may now be null', text, text.nullable()],
    [' may now be string', number, text],
    [' may now be number', z.int(), number],
    [' may now be anything', text, z.unknown()],
    [' is no longer a date', z.iso.date(), text],
    [' is gone', named.nullable(), z.null()],
    ['[].name is gone', z.array(named).nullable(), z.array(counted).nullable()],
    ['.* may now be null', z.record(text, number), z.record(text, number.nullable())],
  ])('breaks when the answer%s', (words, before, after) => {
    expect(between(giving(before), giving(after))).toEqual([`POST /a answer 200${words}`]);
  });

  test.each([
    ['a new field', named, named.extend(counted.shape)],
    ['a field always', named.partial(), named],
    ['a new enum value', z.enum(['a']), z.enum(['a', 'b'])],
    ['null no more', named.nullable(), named],
    ['a union in another order', z.union([named, counted]), z.union([counted, named])],
  ])('may give %s', (_name, before, after) => {
    expect(between(giving(before), giving(after))).toEqual([]);
  });
});

describe('a route', () => {
  const asking = (fields = {}) => ({
    parameters: [{ in: 'query', name: 'days', schema: { type: 'integer' }, ...fields }],
  });

  test('may come, but not go', () => {
    expect(breaksBetween({ paths: {} }, documentOf({}))).toEqual([]);
    expect(breaksBetween(documentOf({}), { paths: { '/a': { get: {} } } })).toEqual(['POST /a is gone']);
  });

  test('may take a new optional parameter', () => {
    expect(between({}, asking())).toEqual([]);
  });

  test.each([
    ['parameters.query.days is gone', asking(), {}],
    ['parameters.query.days is now required', {}, asking({ required: true })],
    [
      'parameters.query.days has a lower maximum',
      asking(),
      asking({ schema: { type: 'integer', maximum: 9 } }),
    ],
    ['body is now required', {}, { requestBody: { required: true } }],
    ['body as application/json is gone', taking(named), {}],
    ['answer 200 as application/json is gone', giving(named), {}],
    ['now needs a token', { security: [] }, { security: [{ token: [] }] }],
  ])('breaks when: %s', (words, before, after) => {
    expect(between(before, after)).toEqual([`POST /a ${words}`]);
  });
});
