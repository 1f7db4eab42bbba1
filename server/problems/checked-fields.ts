import type { z } from 'zod';
import { Failure } from './failure.ts';

/** Holds fields that came by a file or a command to the rules of the call that makes one such record. */
export function checkedFields<Schema extends z.ZodType>(
  schema: Schema,
  fields: z.input<Schema>,
): z.output<Schema> {
  const result = schema.safeParse(fields);
  if (result.success) return result.data;

  const [issue] = result.error.issues;
  throw new Failure('invalid_field', { field: String(issue?.path[0]), reason: issue?.message ?? '' });
}
