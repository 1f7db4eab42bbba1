// An import is planned and staged with no lock held, so another change may get there first.

/** Thrown to roll back the acceptance of a plan that rests on facts which have changed since. */
export class Overtaken extends Error {}

export async function retryIfOvertaken<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }
  }
}
