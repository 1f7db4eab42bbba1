import { sql } from 'kysely';
import { listWeightChanges } from '#contract/calls/weight-history.ts';
import { can } from '#contract/roles.ts';
import { isTaskOverdue } from '#server/engine/assignments/conditions.ts';
import { isOverdue } from '#server/engine/findings/conditions.ts';
import { readWholeFrom } from '#server/engine/findings/settings.ts';
import type { Needs } from '#server/engine/services.ts';
import type { WarningNeeds } from '#server/engine/warnings.ts';
import { readBlindSpots } from '#server/outputs/attention/blind-spots.ts';
import { readDrops } from '#server/outputs/attention/drops.ts';
import { readStale } from '#server/outputs/attention/lists.ts';
import { staleSources } from '#server/outputs/attention/queries.ts';
import { presentRecords, type AttentionNeeds, type Viewer } from '#server/outputs/attention/records.ts';
import { readUrgent } from '#server/outputs/attention/urgent.ts';
import { readWarnings } from '#server/outputs/attention/warnings.ts';
import { readWeightFalls } from '#server/outputs/attention/weight-falls.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';

/** Each list names this many, and counts the rest. */
export const MOST_LISTED = 10;

export const keptHotels = (db: Database) => db.selectFrom('properties').where('status', '!=', 'sold');

const readOverdueTasks = (db: Database, today: Day) =>
  db
    .selectFrom('tasks')
    .innerJoin('properties', 'properties.id', 'property_id')
    .innerJoin('user_directory', 'user_directory.id', 'assignee')
    .select(['tasks.id as pid', 'properties.name as hotel', 'user_directory.name as assignee', 'due_on'])
    .select(sql<number>`count(*) over ()`.as('total'))
    .where(isTaskOverdue(today))
    .orderBy('due_on')
    .orderBy('tasks.id')
    .limit(MOST_LISTED)
    .$narrowType<{ due_on: Day }>()
    .execute();

/** One row for each hotel, the one with the most first. */
const countByHotel = (db: Database) =>
  keptHotels(db)
    .innerJoin('findings', 'property_id', 'properties.id')
    .select(['name', sql<number>`count(*)`.as('count')])
    .groupBy(['properties.id', 'name'])
    .orderBy('count', 'desc')
    .orderBy(sortKey('name'));

const hasComeBack = sql<boolean>`exists (
  select from findings again where again.closed_at is null
    and (again.property_id, again.source, again.key) = (findings.property_id, findings.source, findings.key)
)`;

const readFixed = ({ db, calendar }: Needs<'db' | 'calendar'>, week: { first: Day; last: Day }) =>
  countByHotel(db)
    .select(sql<number>`count(*) filter (where ${hasComeBack})`.as('back'))
    .where('closed_as', '=', 'fixed')
    // As the indexes have it.
    .where(
      sql<boolean>`coalesce(closed_at, 'infinity') between ${calendar.startOf(week.first)} and ${calendar.endOf(week.last)}`,
    )
    .execute();

/** How the hotels of `services.db` stand now, and what was fixed there in the week before `monday`. */
export async function gatherDigest(
  services: AttentionNeeds & WarningNeeds & Needs<'warningChecks'>,
  viewer: Viewer,
  monday: Day,
) {
  const { db, clock, calendar } = services;
  const today = calendar.dayOf(clock.now());
  const week = { first: addDays(monday, -7), last: addDays(monday, -1) };
  return {
    today,
    week,
    warnings: await readWarnings(services, { db, caller: viewer }),
    urgent: await readUrgent(services, { limit: MOST_LISTED }),
    overdueTasks: await readOverdueTasks(db, today),
    overdueFindings: await countByHotel(db).where(isOverdue(today)).execute(),
    drops: await readDrops(services, viewer, { isComplete: true }),
    weightFalls: await readWeightFalls(services, viewer),
    mayReadHistory: can(viewer.role, listWeightChanges.permission),
    // At hidden hotels too, since "nothing is urgent" speaks for them as well.
    stale: await readStale(staleSources(presentRecords(services).where('properties.status', '=', 'open'))),
    blindSpots: await readBlindSpots(services),
    fixed: await readFixed(services, week),
    wholeFrom: await readWholeFrom(db),
  };
}

export type Digest = Awaited<ReturnType<typeof gatherDigest>>;
