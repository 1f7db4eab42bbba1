import { ALL_HOTELS, createUser, type User } from '#contract/calls/users.ts';
import type { FirstAdmin } from '#contract/local-server.ts';
import { issueSession } from '#server/accounts/sign-in/sessions.ts';
import { addUser, changeUsers, editUser } from '#server/accounts/users/changes.ts';
import { findUser, hasEnabledAdmin, readUser } from '#server/accounts/users/queries.ts';
import { differences } from '#server/api/audit/differences.ts';
import { OPERATOR, record } from '#server/api/audit/trail.ts';
import type { Database } from '#server/platform/database/database.ts';
import { checkedFields } from '#server/platform/problems/checked-fields.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';

const ADMIN = { is_admin: true, is_active: true, property_rights: ALL_HOTELS };

export const needsFirstAdmin = async (db: Database) => !(await hasEnabledAdmin(db));

/** Makes the owner of an address an enabled admin of every hotel, whether or not they were a user. */
export async function ensureAdmin({ db, clock }: Needs<'db' | 'clock'>, person: FirstAdmin): Promise<User> {
  const fields = checkedFields(createUser.body, { ...person, ...ADMIN });
  const existing = await findUser(db, fields.email);
  const before = existing ? await readUser(db, existing.id) : null;
  const admin = await (existing ? editUser(db, existing.id, ADMIN) : addUser({ db, clock }, fields));
  const deed = { kind: 'change', action: 'admin-appointed', subject: admin.email } as const;
  await record({ db, clock }, OPERATOR, { ...deed, ...differences(before, admin) });
  return admin;
}

/** For a host that has made sure that it is talking to the computer's owner. Gives a session token. */
export function createFirstAdmin({ db, clock }: Needs<'db' | 'clock'>, person: FirstAdmin): Promise<string> {
  return changeUsers(db, async (trx) => {
    if (!(await needsFirstAdmin(trx))) throw new Refusal(409, 'admin_exists');
    const admin = await ensureAdmin({ db: trx, clock }, person);
    return issueSession({ db: trx, clock }, admin.id, 'Hotel Posture');
  });
}
