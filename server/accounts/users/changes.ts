import { randomUUID } from 'node:crypto';
import { ALL_HOTELS, type User, type UserFields } from '#contract/calls/users.ts';
import { clearLockOut } from '#server/accounts/rate-limits/lock-out.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { inTransaction, advisoryLock, violatedIndex } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { hasPermanentAdmin, readUser } from './queries.ts';
import { saveHotelList, saveTagRights } from './hotel-list.ts';
import { hasAccess } from './rights.ts';
import { roleAfter } from './role-fields.ts';

/** Changes run one at a time, so that two admins who remove each other at once cannot leave none. */
export async function changeUsers<Result>(db: Database, change: (trx: Transaction) => Promise<Result>) {
  try {
    return await inTransaction(db, async (trx) => {
      await advisoryLock(trx, 'users');
      const hadAdmin = await hasPermanentAdmin(trx);
      const result = await change(trx);
      if (hadAdmin && !(await hasPermanentAdmin(trx))) throw new Refusal(409, 'last_admin');
      return result;
    });
  } catch (error) {
    throw violatedIndex(error) === 'users_email' ? new Refusal(409, 'email_taken') : error;
  }
}

export function addUser({ db, clock }: Needs<'db' | 'clock'>, fields: UserFields): Promise<User> {
  return changeUsers(db, async (trx) => {
    const { id } = await trx
      .insertInto('users')
      .values({
        uid: fields.uid || randomUUID(),
        firstname: fields.firstname,
        lastname: fields.lastname,
        email: fields.email,
        role: roleAfter(fields),
        access_ends_on: fields.access_ends_on,
        is_active: fields.is_active ?? true,
        has_all_hotels: false,
        language: fields.language,
        created_at: clock.now(),
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    const { tag_rights = [], property_rights = tag_rights.length > 0 ? '' : ALL_HOTELS } = fields;
    await saveHotelList(trx, id, property_rights);
    if (tag_rights.length > 0) await saveTagRights(trx, id, tag_rights);
    await clearLockOut(trx, fields.email);
    return readUser(trx, id);
  });
}

const dropCode = (trx: Transaction, id: number) =>
  trx.deleteFrom('sign_in_codes').where('user_id', '=', id).execute();

/** Deletes the tokens, so that giving the user access again does not revive a stolen one. */
async function signOutEverywhere(trx: Transaction, id: number) {
  await trx.deleteFrom('tokens').where('user_id', '=', id).execute();
  await dropCode(trx, id);
}

/** Past periods show a user under the name and address that they had then. */
async function keepFormerUser(trx: Transaction, before: User, fields: Partial<UserFields>, now: Date) {
  const kept = ['firstname', 'lastname', 'email'] as const;
  if (kept.every((field) => (fields[field] ?? before[field]) === before[field])) return;
  const { pid, firstname, lastname, email } = before;
  await trx
    .insertInto('former_users')
    .values({ user_id: pid, until: now, name: `${firstname} ${lastname}`, email })
    .execute();
}

export function editUser(
  services: Needs<'db' | 'clock' | 'calendar'>,
  id: number,
  fields: Partial<UserFields>,
): Promise<User> {
  return changeUsers(services.db, async (trx) => {
    const before = await readUser(trx, id);
    const hadAccess = await trx
      .selectFrom('users')
      .select('id')
      .where('id', '=', id)
      .where(hasAccess(services))
      .executeTakeFirst();
    await keepFormerUser(trx, before, fields, services.clock.now());
    const { firstname, lastname, email, is_active, access_ends_on, language, property_rights } = fields;
    await trx
      .updateTable('users')
      .set({
        firstname,
        lastname,
        email,
        is_active,
        access_ends_on,
        language,
        uid: fields.uid || before.uid,
        role: roleAfter(fields, before.role),
      })
      .where('id', '=', id)
      .execute();

    if (property_rights !== undefined) await saveHotelList(trx, id, property_rights);
    if (fields.tag_rights) await saveTagRights(trx, id, fields.tag_rights);
    if (is_active === false || !hadAccess) await signOutEverywhere(trx, id);
    const hasNewAddress = email !== undefined && email !== before.email;
    // A code that went to the old address must not open the account.
    if (hasNewAddress) await dropCode(trx, id);
    if (is_active || !hadAccess || hasNewAddress) await clearLockOut(trx, email ?? before.email);
    return readUser(trx, id);
  });
}

/** Shuts out whoever held the account. The next single sign-on links it anew, by its present address. */
export async function unlinkUser(trx: Transaction, id: number): Promise<User> {
  await trx.deleteFrom('sign_on_identities').where('user_id', '=', id).execute();
  await trx.deleteFrom('sign_on_codes').where('user_id', '=', id).execute();
  await signOutEverywhere(trx, id);
  return readUser(trx, id);
}

export function removeUser({ db, clock }: Needs<'db' | 'clock'>, id: number): Promise<void> {
  return changeUsers(db, async (trx) => {
    await readUser(trx, id);
    await trx.updateTable('users').set({ deleted_at: clock.now() }).where('id', '=', id).execute();
    await signOutEverywhere(trx, id);
  });
}

export function reinstateUser(db: Database, id: number): Promise<User> {
  return changeUsers(db, async (trx) => {
    await trx.updateTable('users').set({ deleted_at: null }).where('id', '=', id).execute();
    const user = await readUser(trx, id);
    await clearLockOut(trx, user.email);
    return user;
  });
}
