import i18next, { t } from 'i18next';
import { type Problem, problem } from '#contract/problem.ts';

export class ApiError extends Error {
  /** Null when the server gave no answer. */
  readonly status: number | null;
  readonly problem: Problem;

  constructor(status: number | null, problem: Problem) {
    super(problem.message);
    this.status = status;
    this.problem = problem;
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof ApiError && error.status !== null && statuses.includes(error.status);

const partialProblem = problem.partial().catch({});

/** The problem that a failed answer names. A plain v1 server or a proxy may name none. */
export function problemIn(status: number, body: unknown): Problem {
  const { code = 'unknown', message, values } = partialProblem.parse(body);
  return { code, message: message || t('states.unexpectedAnswer', { status }), values };
}

/** A problem in the user's language, or in the server's own words when this version does not know it. */
export function wordProblem({ code, message, values = {} }: Problem): string {
  // A copy, since i18next writes into it when a text nests another.
  const options = {
    replace: { ...values },
    count: typeof values.count === 'number' ? values.count : undefined,
  };
  return i18next.exists(`problems.${code}`, options) ? t(`problems.${code}`, options) : message;
}

export function wordError(error: unknown): string {
  if (error instanceof ApiError) return wordProblem(error.problem);
  return error instanceof Error ? error.message : String(error);
}
