import type { Outcome } from '#contract/bridge.ts';
import { ApiError } from '../api/problem.ts';

/** Turns a host's failure into the error that actions and queries expect. */
export async function unwrap<Result>(pending: Promise<Outcome<Result>>): Promise<Result> {
  const outcome = await pending;
  if (!outcome.ok) throw new ApiError(null, outcome.problem);
  return outcome;
}
