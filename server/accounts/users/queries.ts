import { sql, type InferResult } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import { ALL_HOTELS, type listUsers, type User } from '#contract/calls/users.ts';
import type { Database } from '#server/platform/database/database.ts';
import { folded, page } from '#server/platform/database/paging.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

const hotelCodes = sql<string[]>`array(
  select code from user_hotels join properties on properties.id = property_id
  where user_id = users.id order by code collate "C"
)`;

const existingUsers = (db: Database) =>
  db.selectFrom('users').selectAll('users').select(hotelCodes.as('codes')).where('deleted_at', 'is', null);

const toUser = (row: InferResult<ReturnType<typeof existingUsers>>[number]): User => ({
  id: row.id,
  pid: row.id,
  uid: row.uid,
  firstname: row.firstname,
  lastname: row.lastname,
  email: row.email,
  rights: row.is_admin ? 'admin' : 'normal',
  is_admin: row.is_admin,
  is_active: row.is_active,
  property_rights: row.has_all_hotels ? ALL_HOTELS : row.codes.join(','),
  language: row.language ?? undefined,
});

export async function readUser(db: Database, id: number): Promise<User> {
  const row = await existingUsers(db).where('id', '=', id).executeTakeFirst();
  if (!row) throw new Refusal(404, 'no_such_user');
  return toUser(row);
}

export async function readUsers(db: Database, request: QueryOf<typeof listUsers>) {
  const firstname = folded('firstname');
  const { rows, total } = await page(existingUsers(db), request, {
    search: ['firstname'],
    sorts: { pid: 'id', name: firstname, firstname, lastname: folded('lastname'), email: folded('email') },
    defaultSort: 'pid',
    tieBreak: ['id'],
  });
  return { users: rows.map(toUser), total };
}

/** `email` is in lower case, as the contract's `email` field gives it. */
export const findUser = (db: Database, email: string) =>
  existingUsers(db).where('email', '=', email).executeTakeFirst();

export async function findEnabledUser(db: Database, email: string) {
  const user = await findUser(db, email);
  return user?.is_active ? user : undefined;
}

export async function hasEnabledAdmin(db: Database): Promise<boolean> {
  const admins = existingUsers(db).where('is_admin', '=', true).where('is_active', '=', true);
  return (await admins.limit(1).executeTakeFirst()) !== undefined;
}
