import { sql } from 'kysely';
import { entriesIn, sourcesIn } from '#contract/catalogue/index.ts';
import { arrivalsAt } from '#server/engine/coverage/arrivals.ts';
import { outlineOf } from '#server/engine/daily-inputs/store.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import { urgentFindings, worstFirst } from '#server/outputs/attention/urgent.ts';
import type { Item } from '#server/outputs/notices/notice.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import type { Look, SpellState } from './look.ts';
import { readGainsFromWeights } from './reweighed.ts';

/** In a query that joins `properties`. */
export const hotelOfRow = sql<
  Item['hotel']
>`jsonb_build_object('pid', properties.id, 'name', properties.name)`.as('hotel');

export async function readScoredHotels(db: Database): Promise<Look['hotels']> {
  const rows = await db
    .selectFrom('daily_records')
    .innerJoin('properties', 'id', 'property_id')
    .select([hotelOfRow, 'overall as score', 'cap', sql<boolean>`status = 'open'`.as('isOpen')])
    .select(['day', 'model_version as version'])
    .select([
      arrivalsAt('properties.id').as('arrivals'),
      sql<string[]>`array(
        select id::text from sites where sites.property_id = properties.id and not is_guest
        union all
        select jsonb_object_keys(${outlineOf('daily_records')})
      )`.as('basis'),
      sql<string[]>`array(
        select source || ':part' from readings
        where readings.property_id = properties.id and reading -> 'withholdsQuests' is not null
        union all
        select concat(gap ->> 'source', ':', gap ->> 'category') from jsonb_array_elements(not_measured) gap
      )`.as('unseen'),
    ])
    .where('day', '=', sql<string>`(select max(day) from daily_records)`)
    .where('status', '!=', 'sold')
    .orderBy(sortKey('name'))
    .execute();
  const gains = await readGainsFromWeights(db);
  const { model } = await currentModel(db);
  const categoryIds = new Map(
    entriesIn(model).map(([source, { categories }]) => [
      source,
      categories.map(({ id }) => `${source}:${id}`),
    ]),
  );
  return new Map(
    rows.map((row) => {
      const categories = sourcesIn(row.arrivals).flatMap((source) => categoryIds.get(source) ?? []);
      const { pid } = row.hotel;
      return [pid, { ...row, basis: [...row.basis, ...categories], gainFromWeights: gains.get(pid) }];
    }),
  );
}

export async function readSpellStates(db: Database): Promise<SpellState[]> {
  const ids = urgentFindings(db)
    .select('id')
    .union(db.selectFrom('told_findings').select('finding_id as id'))
    .union(db.selectFrom('told_caps').select(sql<number>`unnest(finding_ids)`.as('id')));
  const rows = await db
    .selectFrom('findings')
    .innerJoin('properties', 'properties.id', 'property_id')
    .select([hotelOfRow, 'severity', 'closed_as'])
    .select(['findings.id as pid', 'source', 'criterion', 'subject', 'detail', 'machine', 'cap'])
    .where(sql<boolean>`findings.id = any(array(${ids}))`)
    .where('status', '!=', 'sold')
    .orderBy(worstFirst)
    .execute();
  return rows.map(({ hotel, severity, closed_as, ...finding }) => ({ hotel, finding, severity, closed_as }));
}
