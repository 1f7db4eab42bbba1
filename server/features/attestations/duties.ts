// What hotels have to attest, as tables to select from. The list, the warnings and the reminders all read these.
import { sql } from 'kysely';
import type { Duty } from '#contract/calls/attestations.ts';
import { namedGroups } from '#server/connectors/manual-entries/queries.ts';
import { LONGEST_NOTICE_DAYS } from '#server/connectors/manual-entries/validity.ts';
import { isQuestOfHotel } from '#server/features/quests/held-quests.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';

interface DutyRow extends Omit<Duty, 'latest' | 'not_applicable' | 'may_submit'> {
  is_open: boolean;
  /** Whether it is in force and within its notice, even if a renewal waits. */
  ends_soon: boolean;
  latest_id: number | null;
  exemption_id: number | null;
}

export const TAKES_ATTESTATIONS = sql<boolean>`(validity_days is not null or asks_evidence)`;

/** A condition on `quests`: no data can complete it, and it is not the bonus of a campaign, which a task earns. */
export const IS_SELF_DECLARED = sql<boolean>`(
  quests.api = '' and not exists (select from campaigns where campaigns.quest_id = quests.id)
)`;

/** A third of a short validity, or it would be expiring for most of its life. */
const NOTICE_DAYS = sql`least(${sql.lit(LONGEST_NOTICE_DAYS)}, (validity_days + 2) / 3)`;

/** Joins the newest submission that still says something. */
const latestOf = (column: string, id: string) => sql`left join lateral (
  select id, status, decided_at from attestations
  where property_id = properties.id and ${sql.ref(column)} = ${sql.ref(id)} and status not in ('withdrawn', 'lapsed')
  order by id desc limit 1
) latest on true`;

const groupDuties = (today: Day) => sql<DutyRow>`(
  select properties.id as property_pid, properties.name as property_name, properties.status = 'open' as is_open,
    groups.id as group_pid, null::integer as quest_pid, groups.name, description, template, validity_days,
    asks_evidence, toggle.valid_until, is_in_force, ends_soon, latest.id as latest_id, exemption.id as exemption_id,
    case
      when exemption.id is not null then 'not_applicable'
      when latest.status = 'waiting' then 'waiting'
      when ends_soon then 'expiring'
      when is_in_force then 'valid'
      when latest.status = 'rejected' and coalesce(latest.decided_at >= toggle.set_at, true) then 'rejected'
      when toggle.is_on then 'expired'
      else 'never'
    end as state
  from properties
  cross join ${namedGroups} groups
  left join manual_toggles toggle on toggle.property_id = properties.id and toggle.group_id = groups.id
  left join manual_exemptions exemption
    on exemption.property_id = properties.id and exemption.group_id = groups.id and ended_at is null
  ${latestOf('group_id', 'groups.id')}
  cross join lateral (
    select exemption.id is null and coalesce(toggle.is_on, false) and coalesce(toggle.valid_until >= ${today}, true)
  ) standing(is_in_force)
  cross join lateral (
    select is_in_force and coalesce(toggle.valid_until < ${today}::date + ${NOTICE_DAYS}, false)
  ) notice(ends_soon)
  where ${TAKES_ATTESTATIONS} and properties.status <> 'sold'
)`;

/** The groups at open hotels that have expired, or may be within their notice. Few are, so this is cheap. */
export const selectEnding = (db: Database, today: Day) =>
  db
    .selectFrom(groupDuties(today).as('duties'))
    .where('is_open', '=', true)
    .where('valid_until', '<', addDays(today, LONGEST_NOTICE_DAYS));

const questDuties = sql<DutyRow>`(
  select properties.id, properties.name, properties.status = 'open',
    null::integer, quests.id, title, quests.description, null, null::integer,
    false, null::date, done.quest_id is not null, false, latest.id, null::integer,
    case
      when latest.status = 'waiting' then 'waiting'
      when done.quest_id is not null then 'valid'
      when latest.status = 'rejected' then 'rejected'
      else 'never'
    end
  from properties
  join quests on ${isQuestOfHotel}
  left join quest_completions done
    on done.quest_id = quests.id and done.property_id = properties.id and reopened_at is null
  ${latestOf('quest_id', 'quests.id')}
  where ${IS_SELF_DECLARED} and properties.status <> 'sold'
)`;

export const allDuties = (today: Day) => sql<DutyRow>`(${groupDuties(today)} union all ${questDuties})`;
