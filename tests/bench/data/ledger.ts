import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';
import type { Group } from '../groups.ts';

/** Just within the 25 months for which spells are kept. */
export const LEDGER_DAYS = 755;

/**
 * Fills the ledger with closed spells, each an earlier occurrence of one that is open, in the order of their opening.
 * An event lasted 30 days, and a fault took up to 90 to fix, most of them far fewer.
 */
export async function addClosedSpells(db: Database, { spells }: Group) {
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
  await sql`update ledger set whole_from = current_date - ${sql.lit(LEDGER_DAYS)}`.execute(db);
}
