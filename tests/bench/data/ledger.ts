import { sql } from 'kysely';
import { setWholeFrom } from '#server/engine/findings/settings.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import type { Group } from '../groups.ts';
import { today } from '../page-calls.ts';

/** Just within the 25 months for which spells are kept. */
export const LEDGER_DAYS = 755;

/** The writer found them all today. In a running group an event opens on its day, and a fault may be months old. */
async function backdateOpenSpells(db: Database) {
  await sql`
    update findings set opened_at = opens, due_on = due_on + (opens::date - opened_at::date)
    from (
      select id, now() - interval '1 day' * coalesce(current_date - (fades_on - 30), 90 * random() ^ 3) as opens
      from findings where closed_at is null
    ) ages
    where ages.id = findings.id`.execute(db);
}

/**
 * Fills the ledger with closed spells, each an earlier occurrence of one that is open, in the order of their opening.
 * An event lasted 30 days, and a fault took up to 90 to fix, most of them far fewer.
 */
async function addClosedSpells(db: Database, { spells }: Group) {
  const { rows } = await sql<{ open: number }>`select count(*) as open from findings`.execute(db);
  const [{ open }] = rows;
  const shift = sql`(opens::date - opened_at::date)`;
  const changed = {
    key: sql`key || ':' || nth`,
    since: sql`opens::date`,
    fades_on: sql`case when fades_on is not null then opens::date + 30 end`,
    cap_lifts_on: sql`cap_lifts_on + ${shift}`,
    due_on: sql`due_on + ${shift}`,
    opened_at: sql`opens`,
    closed_at: sql`opens + days * interval '1 day'`,
    closed_as: sql`case when effect is null then 'faded' when nth % 10 = 0 then 'retired' else 'fixed' end`,
  };
  const { id: _id, ...sample } = await db
    .selectFrom('findings')
    .selectAll()
    .limit(1)
    .executeTakeFirstOrThrow();
  const names = Object.keys(sample);

  await sql`
    insert into findings (${sql.join(names.map((name) => sql.ref(name)))})
    select ${sql.join(names.map((name) => changed[name] ?? sql.ref(name)))}
    from (
      select *, now() - (days + random() * (${sql.lit(LEDGER_DAYS)} - days)) * interval '1 day' as opens
      from (
        select id, nth, case when effect is null then 30 else 90 * random() ^ 3 end as days
        from generate_series(1, ${sql.lit(Math.ceil(spells / open))}) nth, findings
        order by nth limit ${sql.lit(spells - open)}
      ) lengths
    ) past join findings using (id)
    order by past.opens`.execute(db);
}

/** Botnet traffic was urgent for its first two days. */
const addRegrades = (db: Database) =>
  sql`
    update findings set regraded_at = opened_at + interval '2 days', earlier_grades = jsonb_build_array(
      jsonb_build_object('severity', 'urgent', 'due_on', opened_at::date + 1, 'until', opened_at + interval '2 days')
    )
    where criterion = 'botnet' and severity = 'low'`.execute(db);

/** Indexes are built afterwards, which takes a fraction of the time. */
async function withoutIndexes(db: Database, load: () => Promise<void>) {
  const { rows: indexes } = await sql<{ name: string; definition: string }>`
    select indexname as name, indexdef as definition from pg_indexes
    where tablename = 'findings' and indexname <> 'findings_pkey'`.execute(db);
  for (const { name } of indexes) await sql`drop index ${sql.id(name)}`.execute(db);
  await load();
  for (const { definition } of indexes) await sql.raw(definition).execute(db);
}

export const addLedgerHistory = (db: Database, group: Group) =>
  withoutIndexes(db, async () => {
    await addClosedSpells(db, group);
    await backdateOpenSpells(db);
    await addRegrades(db);
    await setWholeFrom(db, addDays(today(), -LEDGER_DAYS));
  });
