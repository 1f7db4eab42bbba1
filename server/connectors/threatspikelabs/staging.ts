import { sql } from 'kysely';
import type { ObsoleteGenerations } from '#server/engine/connector.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { FIELDS, rowOf, type Reports } from './store.ts';

/** An incident that a later page brings again replaces the earlier one. */
export async function stageReports(db: Database, generation: number, siteId: number, reports: Reports) {
  const rows = [...reports].map(([key, report]) => ({ generation, site_id: siteId, ...rowOf(key, report) }));
  await insertMany(db, 'staged_incidents', rows, { on: ['generation', 'site_id', 'key'], update: FIELDS });
}

const fieldsOf = (table: string) => sql.join(FIELDS.map((field) => sql.ref(`${table}.${field}`)));

/** Upserts these sites' staged incidents. Unchanged ones are skipped, as each would consume a sequence id. */
export async function mergeStaged(db: Database, generation: number, siteIds: number[]) {
  const fields = sql.join(FIELDS.map((field) => sql.ref(field)));
  await sql`
    insert into incidents (site_id, key, ${fields})
    select site_id, key, ${fieldsOf('staged')}
    from staged_incidents staged left join incidents known using (site_id, key)
    where generation = ${generation} and ${isAnyOf('site_id', siteIds)}
      and (${fieldsOf('staged')}) is distinct from (${fieldsOf('known')})
    order by site_id, staged.occurred_at, key
    on conflict (site_id, key) do update set (${fields}) = (${fieldsOf('excluded')})`.execute(db);
}

export async function discardStaged(db: Database, { upTo }: ObsoleteGenerations) {
  await db.deleteFrom('staged_incidents').where('generation', '<=', upTo).execute();
}
