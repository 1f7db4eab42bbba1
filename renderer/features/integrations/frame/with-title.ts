import { wordError } from '#renderer/shared/api/problem.ts';

interface Outcome {
  isPending: boolean;
  error: Error | null;
}

/** An action as a form shows it, with what failed put before why. */
export const withTitle = ({ isPending, error }: Outcome, title: string): Outcome => ({
  isPending,
  error: error && new Error(`${title}. ${wordError(error)}`),
});
