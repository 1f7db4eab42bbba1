// Nobody decides their own request, unless they are an admin and nobody else could.
import { sql } from 'kysely';
import { can, rolesWith, type Permission } from '#contract/roles.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Needs } from '#server/platform/services.ts';
import { hasAccess, hasHotel } from './rights.ts';

type TimeNeeds = Needs<'clock' | 'calendar'>;

/** A table of requests: the permission that decides them, and the columns of who asked, when, and at which hotel. */
export interface Requests {
  permission: Permission;
  by: string;
  at: string;
  hotel: string;
}

/** How long before a request a narrowing of someone's rights still counts as clearing the way for it. */
const NARROWING_DAYS = 30;

/** In a query over the requests: whether someone other than the asker could decide it now. */
export const hasOtherDecider = (
  services: TimeNeeds,
  { permission, by, hotel }: Requests,
) => sql<boolean>`exists (
  select from users
  where users.id <> ${sql.ref(by)} and ${isAnyOf('role', rolesWith(permission))}
    and ${hasAccess(services)} and ${hasHotel(hotel)}
)`;

/** An end of access that was brought forward narrows on its own day, not when it was set. */
function hadOtherDecider({ clock, calendar }: TimeNeeds, { by, at }: Requests) {
  const narrowedAt = sql`case
    when access_ends_on < ${calendar.dayOf(clock.now())} then greatest(decider_narrowed_at, access_ends_on + 1)
    else decider_narrowed_at end`;
  return sql<boolean>`exists (
    select from users
    where users.id <> ${sql.ref(by)} and decider_narrowed_at is not null
      and ${narrowedAt} > ${sql.ref(at)} - make_interval(days => ${sql.lit(NARROWING_DAYS)})
  )`;
}

/** Only a sole admin decides their own request, and not one who became so by narrowing the others' rights. */
export function mayDecide(
  services: TimeNeeds,
  requests: Requests,
  { userId, role }: Pick<Caller, 'userId' | 'role'>,
) {
  if (!can(role, requests.permission)) return sql<boolean>`false`;
  const isOthers = sql<boolean>`${sql.ref(requests.by)} <> ${userId}`;
  if (role !== 'admin') return isOthers;
  return sql<boolean>`(${isOthers} or not (${hasOtherDecider(services, requests)} or ${hadOtherDecider(services, requests)}))`;
}
