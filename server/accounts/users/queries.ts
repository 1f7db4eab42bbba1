import { sql, type InferResult } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import { ALL_HOTELS, type listUsers, type User } from '#contract/calls/users.ts';
import { compareNames } from '#contract/names.ts';
import { ROLES } from '#contract/roles.ts';
import { asStoredTag } from '#server/accounts/tags/queries.ts';
import { isAmong, type HotelRights } from '#server/api/access/hotel-rights.ts';
import type { Database } from '#server/platform/database/database.ts';
import { matches, sortKey, page, type Searched } from '#server/platform/database/paging.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { byLabel, labelled } from '#server/platform/database/label-search.ts';
import { hasAccess, ownTags } from './rights.ts';

export const hotelCodes = sql<string[]>`array(
  select code from user_hotels join properties on properties.id = property_id
  where user_id = users.id order by code collate "C"
)`;

const hasSignOn = sql<boolean>`exists (select from sign_on_identities where user_id = users.id)`;

const existingUsers = (db: Database) =>
  db
    .selectFrom('users')
    .selectAll('users')
    .select([hotelCodes.as('codes'), ownTags.as('tags'), hasSignOn.as('has_sign_on')])
    .where('deleted_at', 'is', null);

const toUser = (row: InferResult<ReturnType<typeof existingUsers>>[number]): User => ({
  id: row.id,
  pid: row.id,
  uid: row.uid,
  firstname: row.firstname,
  lastname: row.lastname,
  email: row.email,
  rights: row.role === 'admin' ? 'admin' : 'normal',
  is_admin: row.role === 'admin',
  role: row.role,
  access_ends_on: row.access_ends_on,
  is_active: row.is_active,
  property_rights: row.has_all_hotels ? ALL_HOTELS : row.codes.join(','),
  tag_rights: row.tags.toSorted(compareNames),
  language: row.language ?? undefined,
  has_sign_on: row.has_sign_on,
});

export async function findUserById(db: Database, id: number): Promise<User | undefined> {
  const row = await existingUsers(db).where('id', '=', id).executeTakeFirst();
  return row && toUser(row);
}

export async function readUser(db: Database, id: number): Promise<User> {
  const user = await findUserById(db, id);
  if (!user) throw new Refusal(404, 'no_such_user');
  return user;
}

/** Clients choose a first screen by `property_rights`, so here it has the hotels that tags add. They add none to an admin. */
export async function readMe(db: Database, id: number): Promise<User> {
  const user = await readUser(db, id);
  if (user.is_admin || user.property_rights === ALL_HOTELS || user.tag_rights?.length === 0) return user;

  const hotels = await db
    .selectFrom('granted_hotels')
    .innerJoin('properties', 'id', 'property_id')
    .select('code')
    .where('user_id', '=', id)
    .orderBy(sql`code collate "C"`)
    .execute();
  return { ...user, property_rights: hotels.map(({ code }) => code).join() };
}

const SHOWN_TEXT: Searched[] = [
  'lastname',
  'uid',
  'email',
  (text) => sql`exists (select from unnest(${hotelCodes}) code where ${matches(['code'], text)})`,
  (text) => sql`exists (select from unnest(${ownTags}) tag where ${matches(['tag'], asStoredTag(text))})`,
  labelled(sql`has_all_hotels`, (t) => t('hotels.all')),
  byLabel('role', ROLES, (t, role) => t(`roles.names.${role}`)),
  labelled(sql`is_active`, (t) => t('users.enabled')),
  labelled(sql`not is_active`, (t) => t('users.disabled')),
];

/** With `hotels`, only the users whose list or tags name one of them. */
export async function readUsers(db: Database, request: QueryOf<typeof listUsers>, hotels?: HotelRights) {
  const firstname = sortKey('firstname');
  const holders = db.selectFrom('granted_hotels').select('user_id');
  const users = hotels
    ? existingUsers(db).where('id', 'in', holders.where(isAmong('property_id', hotels)))
    : existingUsers(db);
  const { rows, total } = await page(users, request, {
    search: ['firstname'],
    searchAlso: SHOWN_TEXT,
    sorts: {
      pid: 'id',
      name: firstname,
      firstname,
      lastname: sortKey('lastname'),
      email: sortKey('email'),
      role: sql`array_position(${ROLES}::text[], role)`,
      access_ends_on: 'access_ends_on',
    },
    defaultSort: 'pid',
    tieBreak: ['id'],
  });
  return { users: rows.map(toUser), total };
}

/** `email` is in lower case, as the contract's `email` field gives it. */
export const findUser = (db: Database, email: string) =>
  existingUsers(db).where('email', '=', email).executeTakeFirst();

export const findUserWithAccess = (services: Needs<'db' | 'clock' | 'calendar'>, email: string) =>
  existingUsers(services.db).where('email', '=', email).where(hasAccess(services)).executeTakeFirst();

/** Whether there is an enabled admin whose access has no end. */
export async function hasPermanentAdmin(db: Database): Promise<boolean> {
  const admins = existingUsers(db)
    .where('role', '=', 'admin')
    .where('is_active', '=', true)
    .where('access_ends_on', 'is', null);
  return (await admins.limit(1).executeTakeFirst()) !== undefined;
}
