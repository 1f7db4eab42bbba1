// What one user does to another's account: checked against their own rights, and audited.
import type { User, UserFields } from '#contract/calls/users.ts';
import { can } from '#contract/roles.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { confine } from '#server/api/access/confine.ts';
import { unionOf } from '#server/api/access/hotel-rights.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import type { Needs } from '#server/platform/services.ts';
import { addUser, changeUsers } from './changes.ts';
import { losesRights, readGrant, requireAuthority } from './grants.ts';
import { findUserById } from './queries.ts';

export interface Granter extends Needs<'db' | 'clock' | 'calendar'> {
  caller: Caller;
  audit: Audit;
}

export const createUserAs = ({ db, clock, caller, audit }: Granter, fields: UserFields): Promise<User> =>
  changeUsers(db, async (trx) => {
    const user = await addUser({ db: trx, clock }, fields);
    const grant = await readGrant(trx, user.id);
    requireAuthority(caller, undefined, grant);
    await audit.record(trx, { action: 'user-created', hotels: grant.hotels, after: user });
    return user;
  });

/** A user outside the caller's hotels is answered like one who does not exist. */
export const changeUserAs = <Result>(
  { db, clock, caller, audit }: Granter,
  id: number,
  action: string,
  change: (trx: Transaction) => Promise<Result>,
): Promise<Result> =>
  changeUsers(db, async (trx) => {
    const oldGrant = await readGrant(confine(trx, caller.hotels), id);
    const before = await findUserById(trx, id);
    const result = await change(trx);
    const newGrant = await readGrant(trx, id);
    requireAuthority(caller, oldGrant, newGrant);

    if (can(oldGrant.role, 'disputes.decide') && losesRights(oldGrant, newGrant)) {
      await trx.updateTable('users').set({ decider_narrowed_at: clock.now() }).where('id', '=', id).execute();
    }
    const hotels = unionOf(oldGrant.hotels, newGrant.hotels);
    await audit.record(trx, { action, hotels, before, after: await findUserById(trx, id) });
    return result;
  });
