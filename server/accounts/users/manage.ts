// What one user does to another's account: checked against their own rights, and audited.
import type { User, UserFields } from '#contract/calls/users.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { confine } from '#server/api/access/confine.ts';
import { unionOf } from '#server/api/access/hotel-rights.ts';
import { policiesOf } from '#server/api/access/row-policies.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import type { Needs } from '#server/platform/services.ts';
import { addUser, changeUsers } from './changes.ts';
import { namedTags, noteNarrowing, readGrant, requireAuthority } from './grants.ts';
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
    await audit.record(trx, {
      action: 'user-created',
      hotels: grant.hotels,
      tags: namedTags(grant),
      after: user,
    });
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
    const oldGrant = await readGrant(confine(trx, caller.hotels, policiesOf(caller)), id);
    const before = await findUserById(trx, id);
    const result = await change(trx);
    const newGrant = await readGrant(trx, id);
    requireAuthority(caller, oldGrant, newGrant);
    await noteNarrowing({ db: trx, clock }, id, oldGrant, newGrant);

    const hotels = unionOf(oldGrant.hotels, newGrant.hotels);
    const tags = namedTags(oldGrant, newGrant);
    await audit.record(trx, { action, hotels, tags, before, after: await findUserById(trx, id) });
    return result;
  });
