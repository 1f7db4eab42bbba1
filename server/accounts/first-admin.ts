import { ALL_HOTELS, createUser, type User } from '#contract/calls/users.ts';
import type { FirstAdmin } from '#contract/local-server.ts';
import { issueSession } from '#server/accounts/sign-in/sessions.ts';
import { addUser, changeUsers, editUser } from '#server/accounts/users/changes.ts';
import { findUser, hasPermanentAdmin, readUser } from '#server/accounts/users/queries.ts';
import { createAudit, OPERATOR } from '#server/api/audit/audit.ts';
import type { Database } from '#server/platform/database/database.ts';
import { checkedFields } from '#server/platform/problems/checked-fields.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';

const ADMIN = { role: 'admin', is_active: true, access_ends_on: null, property_rights: ALL_HOTELS } as const;

export const needsFirstAdmin = async (db: Database) => !(await hasPermanentAdmin(db));

type AdminNeeds = Needs<'db' | 'clock' | 'calendar'>;

/** Makes the owner of an address an enabled admin with no end of access, whether or not they were a user. */
export function ensureAdmin(services: AdminNeeds, person: FirstAdmin): Promise<User> {
  return changeUsers(services.db, async (trx) => {
    const inside = { ...services, db: trx };
    const fields = checkedFields(createUser.body, { ...person, ...ADMIN });
    const existing = await findUser(trx, fields.email);
    const before = existing && (await readUser(trx, existing.id));
    const admin = await (existing ? editUser(inside, existing.id, ADMIN) : addUser(inside, fields));
    await createAudit(services, OPERATOR).record(trx, { action: 'admin-appointed', before, after: admin });
    return admin;
  });
}

/** For a host that has made sure that it is talking to the computer's owner. Gives a session token. */
export function createFirstAdmin(
  services: AdminNeeds & Needs<'settings'>,
  person: FirstAdmin,
): Promise<string> {
  return changeUsers(services.db, async (trx) => {
    if (!(await needsFirstAdmin(trx))) throw new Refusal(409, 'admin_exists');
    const inside = { ...services, db: trx };
    const admin = await ensureAdmin(inside, person);
    return issueSession(inside, admin.id, 'Hotel Posture', 'operator');
  });
}
