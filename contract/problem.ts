import { z } from 'zod';

/** What went wrong. `message` is English; `problems.<code>` with `values` says the same in every language. */
export const problem = z.object({
  code: z.string(),
  message: z.string(),
  values: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});
export type Problem = z.output<typeof problem>;
export type ProblemValues = NonNullable<Problem['values']>;

export const refusal = problem.extend({ success: z.literal(false) });
