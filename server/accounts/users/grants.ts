import { sql } from 'kysely';
import { can, permissionsOf, type Role } from '#contract/roles.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { covers, type HotelRights } from '#server/api/access/hotel-rights.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { hotelRights } from './rights.ts';

/** All that an account lets its holder do. */
export interface Grant {
  email: string;
  role: Role;
  hotels: HotelRights;
  accessEndsOn: Day | null;
  isEnabled: boolean;
}

const NEVER: Day = '9999-12-31';

export async function readGrant(db: Database, userId: number): Promise<Grant> {
  const row = await db
    .selectFrom('users')
    .select(['email', 'role', hotelRights.as('hotels'), 'access_ends_on as accessEndsOn'])
    .select(sql<boolean>`is_active and deleted_at is null`.as('isEnabled'))
    .where('id', '=', userId)
    .executeTakeFirst();
  if (!row) throw new Refusal(404, 'no_such_user');
  return row;
}

const outlasts = (one: Pick<Grant, 'accessEndsOn'>, other: Pick<Grant, 'accessEndsOn'>) =>
  (one.accessEndsOn ?? NEVER) > (other.accessEndsOn ?? NEVER);

/** Whether `one` allows anything that `other` does not. Another address is another holder. */
const exceeds = (one: Grant, other: Grant | undefined) =>
  one.isEnabled &&
  (!other?.isEnabled ||
    one.email !== other.email ||
    outlasts(one, other) ||
    !covers(other.hotels, one.hotels) ||
    permissionsOf(one.role).some((permission) => !can(other.role, permission)));

export const losesRights = (before: Grant, after: Grant) =>
  exceeds(before, { ...after, email: before.email });

/** Nobody grants more than they have, or touches an account that reaches further than they may grant. */
export function requireAuthority(granter: Caller, before: Grant | undefined, after: Grant): void {
  for (const { role, hotels } of before ? [before, after] : [after]) {
    if (role !== 'manager' && !can(granter.role, 'roles.grant')) throw new Refusal(403, 'managers_only');
    if (!covers(granter.hotels, hotels)) throw new Refusal(403, 'grant_beyond_your_hotels');
    // Someone with no hotel would belong to no region.
    if (granter.hotels !== 'all' && hotels.length === 0) throw new Refusal(403, 'grant_needs_a_hotel');
  }
  if (exceeds(after, before) && outlasts(after, granter)) {
    throw new Refusal(403, 'grant_outlasts_you', { day: granter.accessEndsOn ?? '' });
  }
}
