import { sql } from 'kysely';
import { setMachinesWholeFrom } from '#server/engine/history/machines.ts';
import { versionOf } from '#server/host/simulators/sentinelone/world.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import { today } from '../page-calls.ts';
import { LEDGER_DAYS } from './ledger.ts';

/** Agents are upgraded about this often, and each upgrade begins a spell. */
const DAYS_PER_UPGRADE = 60;

const lacks = (criterion: string) => sql`not exists (
  select from findings where findings.machine = changes.machine and criterion = ${criterion}
    and findings.opened_at <= at and coalesce(findings.closed_at, 'infinity') > at
)`;

/** Today's machines were there all along, and had each fault for as long as the ledger says. */
export async function addMachineHistory(db: Database) {
  await sql`
    with present as (delete from machine_spells returning *),
    changes as (
      select machine, now() - make_interval(days => age) as at
      from present, generate_series(${sql.lit(LEDGER_DAYS)}, 1, ${sql.lit(-DAYS_PER_UPGRADE)}) age
      union
      select machine, at from findings, unnest(array[opened_at, closed_at]) at
      where criterion in ('diskNotEncrypted', 'outOfDate') and at is not null
    ),
    states as (
      select machine, at, lead(at) over (partition by machine order by at) as until,
        ${lacks('diskNotEncrypted')} as is_encrypted, ${lacks('outOfDate')} as is_up_to_date
      from changes
    )
    insert into machine_spells (
      property_id, source, machine, name, type, system, agent_version,
      is_encrypted, is_up_to_date, is_scanned, is_dormant, opened_at, closed_at
    )
    select property_id, source, machine, name, type, system,
      case when states.is_up_to_date then ${versionOf({ isUpToDate: true })} else ${versionOf({ isUpToDate: false })} end,
      states.is_encrypted, states.is_up_to_date, is_scanned, is_dormant, at, until
    from states join present using (machine) order by at`.execute(db);
  await setMachinesWholeFrom(db, addDays(today(), -LEDGER_DAYS));
}
