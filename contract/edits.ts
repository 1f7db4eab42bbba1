import { z } from 'zod';

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

/** Any value that an answer can hold. It is only compared, so it need not be one that could be saved today. */
const readValue = z.union([scalar, z.array(scalar), z.record(z.string(), scalar)]);

/** What an edit's fields held when they were read. If one has changed since, it gets 409 `edit_conflict`. */
export interface Expecting {
  expected?: Record<string, unknown>;
}

/** Adds `expected` to an edit's fields. */
export function withExpected<Fields extends z.ZodObject>(fields: Fields) {
  const expected = fields.def.catchall
    ? z.record(z.string(), readValue)
    : z.partialRecord(fields.keyof(), readValue);
  // Zod's own type cannot hold `expected` beside fields that are only known by an index signature.
  const edit: z.ZodType = fields.extend({ expected: expected.optional() });
  return edit as z.ZodType<z.output<Fields> & Expecting, z.input<Fields> & Expecting>;
}
