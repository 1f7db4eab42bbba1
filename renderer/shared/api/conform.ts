// The v1 protocol names its fields but not their JSON types, and servers differ: an id or a decimal may come as
// text, a flag as 0 or 1, an empty text as null. Screens rely on the contract's types, so answers are brought to them.
import { z } from 'zod';

const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

const FLAGS = new Map<unknown, boolean>([
  ...[1, '1', 'true'].map((spelling) => [spelling, true] as const),
  ...[0, '0', 'false', null].map((spelling) => [spelling, false] as const),
]);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** An id that a number cannot hold stays text, which serves as well in a path. */
const asNumber = (value: unknown) =>
  typeof value === 'string' && DECIMAL.test(value) && Number.isSafeInteger(Math.trunc(Number(value)))
    ? Number(value)
    : value;

function withFields(value: unknown, schemaOf: (name: string) => z.core.$ZodType | undefined) {
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, conform(schemaOf(name), field)]),
  );
}

/** Converts what is plainly a value of the schema in another form. It refuses nothing and adds no field. */
export function conform(schema: z.core.$ZodType | undefined, value: unknown): unknown {
  if (schema instanceof z.ZodString) return typeof value === 'number' ? String(value) : (value ?? '');
  if (schema instanceof z.ZodNumber) return asNumber(value);
  if (schema instanceof z.ZodBoolean) return FLAGS.get(value) ?? value;
  if (schema instanceof z.ZodNullable) return value === null ? null : conform(schema.unwrap(), value);
  if (schema instanceof z.ZodOptional) {
    return value === null && !schema.safeParse(null).success ? undefined : conform(schema.unwrap(), value);
  }
  if (schema instanceof z.ZodObject)
    return withFields(value, (name) => schema.shape[name] as z.ZodType | undefined);
  if (schema instanceof z.ZodRecord) return withFields(value ?? {}, () => schema.valueType);
  if (schema instanceof z.ZodArray)
    return Array.isArray(value) ? value.map((item) => conform(schema.element, item)) : value;
  if (schema instanceof z.ZodEnum && typeof value === 'string') {
    return schema.options.find((option) => option === value.toLowerCase()) ?? value;
  }
  return value;
}
