import type { Caller } from '#server/api/access/caller.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { changeUsers } from './changes.ts';
import { noteNarrowing, outlastsGranter, selectGrants } from './grants.ts';

const grantsByTag = (trx: Transaction) =>
  selectGrants(trx).where('id', 'in', trx.selectFrom('user_tags').select('user_id')).execute();

/** Runs a change of hotels' tags as what it also is: a change to the rights of those who hold the tags. */
export const retagAs = <Result>(
  { db, clock, caller }: Needs<'db' | 'clock'> & { caller: Caller },
  change: (trx: Transaction) => Promise<Result>,
): Promise<Result> =>
  changeUsers(db, async (trx) => {
    const oldGrants = new Map((await grantsByTag(trx)).map((grant) => [grant.id, grant]));
    const result = await change(trx);

    for (const after of await grantsByTag(trx)) {
      const before = oldGrants.get(after.id) ?? after;
      if (outlastsGranter(caller, before, after)) {
        throw new Refusal(403, 'tag_outlasts_you', { email: after.email, day: caller.accessEndsOn ?? '' });
      }
      await noteNarrowing({ db: trx, clock }, after.id, before, after);
    }
    return result;
  });
