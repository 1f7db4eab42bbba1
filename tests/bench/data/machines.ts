import { sql } from 'kysely';
import { setMachinesWholeFrom } from '#server/engine/history/machines.ts';
import { versionOf } from '#server/host/simulators/sentinelone/world.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import { today } from '../page-calls.ts';
import { LEDGER_DAYS } from './ledger.ts';

/** Agents are upgraded about this often, and each upgrade begins a spell. */
const DAYS_PER_UPGRADE = 60;

/** 1 where a spell of the criterion opens, and -1 where one closes. */
const stepOf = (criterion: string) => sql`case when criterion = ${criterion} then step else 0 end`;

/** Today's machines were there all along, and had each fault for as long as the ledger says. */
export async function addMachineHistory(db: Database) {
  await sql`analyze machine_spells, findings`.execute(db);
  await sql`
    with present as (delete from machine_spells returning *),
    changes as (
      select machine, now() - make_interval(days => age) as at, 0 as disks, 0 as versions
      from present, generate_series(${sql.lit(LEDGER_DAYS)}, 1, ${sql.lit(-DAYS_PER_UPGRADE)}) age
      union all
      select machine, at, ${stepOf('diskNotEncrypted')}, ${stepOf('outOfDate')}
      from findings, lateral (values (opened_at, 1), (closed_at, -1)) ends (at, step)
      where criterion in ('diskNotEncrypted', 'outOfDate') and at is not null
    ),
    states as (
      select machine, at, lead(at) over so_far as until,
        sum(sum(disks)) over so_far = 0 as is_encrypted, sum(sum(versions)) over so_far = 0 as is_up_to_date
      from changes group by machine, at window so_far as (partition by machine order by at)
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
