// How every reader turns the ledger's rows into what the API sends.
import { sql, type InferResult } from 'kysely';
import type { Spell } from '#contract/calls/findings.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { statusOn } from '#server/engine/exceptions/queries.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';

export const findingIdOf = (source: SourceId, key: string) => `${source}:${key}`;

export const isOpen = sql<boolean>`findings.closed_at is null`;

/** By hotel id, for those that have any. */
export async function countOpenSpells(db: Database, source: SourceId, hotelIds: number[]) {
  const open = await db
    .selectFrom('findings')
    .select(['property_id', sql<number>`count(*)`.as('spells')])
    .where('source', '=', source)
    .where(isAnyOf('property_id', hotelIds))
    .where(isOpen)
    .groupBy('property_id')
    .execute();
  return new Map(open.map((row) => [row.property_id, row.spells]));
}

/** Looked up in a map that is built once. A subquery would scan the small table again for each row. */
const hotelName = sql<string>`((select jsonb_object_agg(id, name) from properties) ->> findings.property_id::text)`;
const acknowledger = sql<string | null>`(select name from user_directory where id = acknowledged_by)`;

/** A finding has at most one dispute that is waiting or in force. */
const activeDispute = (today: Day) => sql<Spell['dispute']>`(
  select jsonb_build_object('pid', id, 'kind', kind, 'status', status, 'expires_on', expires_on) from disputes
  where ${isOpen} and disputes.property_id = findings.property_id and disputes.source = findings.source
    and finding_key = findings.key and ${statusOn(today)} in ('waiting', 'upheld')
  limit 1
)`;

const openTask = sql<Spell['task']>`(
  select jsonb_build_object('pid', tasks.id, 'assignee_name', user_directory.name, 'due_on', tasks.due_on)
  from task_findings join tasks on tasks.id = task_id join user_directory on user_directory.id = assignee
  where ${isOpen} and finding_id = findings.id and is_assigned
)`;

export const selectSpells = (db: Database, today: Day) =>
  db
    .selectFrom('findings')
    .selectAll('findings')
    .select([
      hotelName.as('hotel_name'),
      acknowledger.as('acknowledger'),
      activeDispute(today).as('dispute'),
      openTask.as('task'),
    ]);

export type SpellRow = InferResult<ReturnType<typeof selectSpells>>[number];

export const toSpell = (row: SpellRow): Spell => ({
  pid: row.id,
  id: findingIdOf(row.source, row.key),
  hotel: { pid: row.property_id, name: row.hotel_name },
  source: row.source,
  criterion: row.criterion,
  subject: row.subject,
  detail: row.detail,
  machine: row.machine,
  count: row.count,
  since: row.since,
  fades_on: row.fades_on,
  cap: row.cap,
  cap_lifts_on: row.cap_lifts_on,
  is_fixable: row.effect !== null,
  can_be_false_positive: !row.is_certain,
  dispute: row.dispute,
  severity: row.severity,
  due_on: row.due_on,
  opened_at: row.opened_at.toISOString(),
  closed_at: row.closed_at?.toISOString() ?? null,
  closed_as: row.closed_as,
  acknowledged: row.acknowledged_at && {
    by: row.acknowledger ?? '',
    at: row.acknowledged_at.toISOString(),
    note: row.acknowledged_note,
  },
  task: row.task,
});
