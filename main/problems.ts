import type { Problem, ProblemValues } from '#contract/problem.ts';
import { t } from './translate.ts';

export const describeProblem = (code: string, values: ProblemValues = {}): Problem => ({
  code,
  message: t(`problems.${code}`, { lng: 'en', replace: values }),
  values,
});

export const failed = (code: string, values?: ProblemValues) =>
  ({ ok: false, problem: describeProblem(code, values) }) as const;

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const systemCodeOf = (error: unknown) =>
  error instanceof Error && 'code' in error ? String(error.code) : undefined;
