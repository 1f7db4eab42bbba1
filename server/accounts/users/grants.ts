import { sql } from 'kysely';
import { can, permissionsOf, type Role } from '#contract/roles.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { covers, type HotelRights } from '#server/api/access/hotel-rights.ts';
import { coversTags, requireTags, type TagRights } from '#server/api/access/tag-rights.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { hotelRights, tagRights } from './rights.ts';

/** All that an account lets its holder do. */
export interface Grant {
  email: string;
  role: Role;
  hotels: HotelRights;
  tags: TagRights;
  accessEndsOn: Day | null;
  isEnabled: boolean;
}

const NEVER: Day = '9999-12-31';

export const selectGrants = (db: Database) =>
  db
    .selectFrom('users')
    .select(['id', 'email', 'role', hotelRights.as('hotels'), tagRights.as('tags')])
    .select([
      'access_ends_on as accessEndsOn',
      sql<boolean>`is_active and deleted_at is null`.as('isEnabled'),
    ]);

export async function readGrant(db: Database, userId: number): Promise<Grant> {
  const row = await selectGrants(db).where('id', '=', userId).executeTakeFirst();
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
    !coversTags(other.tags, one.tags) ||
    permissionsOf(one.role).some((permission) => !can(other.role, permission)));

/** Remembers when someone who decides disputes lost a right, since that could clear the way for another's request. */
export async function noteNarrowing(
  { db, clock }: Needs<'db' | 'clock'>,
  id: number,
  before: Grant,
  after: Grant,
) {
  if (!can(before.role, 'disputes.decide') || !exceeds(before, { ...after, email: before.email })) return;
  await db.updateTable('users').set({ decider_narrowed_at: clock.now() }).where('id', '=', id).execute();
}

/** For the audit entry. A grant of every hotel concerns the whole group as it is. */
export const namedTags = (...grants: Grant[]) => grants.flatMap(({ tags }) => (tags === 'all' ? [] : tags));

export const outlastsGranter = (granter: Caller, before: Grant | undefined, after: Grant) =>
  exceeds(after, before) && outlasts(after, granter);

/** Nobody grants more than they have, or touches an account that reaches further than they may grant. */
export function requireAuthority(granter: Caller, before: Grant | undefined, after: Grant): void {
  for (const grant of before ? [before, after] : [after]) {
    const { role, hotels, tags } = grant;
    if (role !== 'manager' && !can(granter.role, 'roles.grant')) throw new Refusal(403, 'managers_only');
    requireTags(granter.tagRights, namedTags(grant));
    if (!covers(granter.hotels, hotels)) throw new Refusal(403, 'grant_beyond_your_hotels');
    // Someone with no hotel would belong to no region.
    if (granter.hotels !== 'all' && hotels.length + tags.length === 0)
      throw new Refusal(403, 'grant_needs_a_hotel');
  }
  if (outlastsGranter(granter, before, after)) {
    throw new Refusal(403, 'grant_outlasts_you', { day: granter.accessEndsOn ?? '' });
  }
}
