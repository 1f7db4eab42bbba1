import type { Problem, ProblemValues } from '#contract/problem.ts';
import { translator } from '#server/platform/translation/translate.ts';

/** Builds a problem with its English message from `problems.<code>`. A client translates it for its user. */
export const describeProblem = (code: string, values: ProblemValues = {}): Problem => ({
  code,
  // A copy, since i18next mutates it when one translation nests another.
  message: translator('en')(`problems.${code}`, { replace: { ...values }, count: countOf(values) }),
  values,
});

const countOf = ({ count }: ProblemValues) => (typeof count === 'number' ? count : undefined);

/** An error whose cause is known, and whose message is fit to show: it never holds a secret. */
export class Failure extends Error {
  override readonly name = 'Failure';
  readonly problem: Problem;

  constructor(code: string, values?: ProblemValues, options?: ErrorOptions) {
    const problem = describeProblem(code, values);
    super(problem.message, options);
    this.problem = problem;
  }
}

export type RefusalStatus = 400 | 401 | 403 | 404 | 409 | 413 | 429 | 503;

/** A failure that answers a call with its own HTTP status. */
export class Refusal extends Failure {
  readonly status: RefusalStatus;

  constructor(status: RefusalStatus, code: string, values?: ProblemValues, options?: ErrorOptions) {
    super(code, values, options);
    this.status = status;
  }
}

/** What a library or the system said, for a message that names the cause. */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
