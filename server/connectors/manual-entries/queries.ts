import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listManualGroups, listManualSites, ManualSite } from '#contract/calls/manual-entries.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey, page } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { ModelCategory } from '#server/scoring/types.ts';
import { toManualGroup } from './group-category.ts';

const currentCategories = sql<{ category: ModelCategory; id: string; name: string }>`(
  select category, category ->> 'id' as id, category ->> 'name' as name
  from jsonb_array_elements(
    (select model #> '{manualEntries,categories}' from scoring_models order by version desc limit 1)
  ) as category
)`;

export async function readManualGroups(db: Database, request: QueryOf<typeof listManualGroups> = {}) {
  const groups = db
    .selectFrom('manual_groups')
    .innerJoin(currentCategories.as('model'), (join) =>
      join.on('model.id', '=', sql<string>`'group-' || manual_groups.id`),
    )
    .select(['manual_groups.id', 'description', 'category']);
  const { rows, total } = await page(groups, request, {
    search: ['model.name'],
    searchAlso: ['description'],
    sorts: { name: sortKey('model.name'), pid: 'manual_groups.id' },
    defaultSort: 'pid',
    tieBreak: ['manual_groups.id'],
  });
  return { groups: rows.map((row) => toManualGroup(row, row.category)), total };
}

const readToggles = (db: Database, hotelIds: number[]) =>
  db
    .selectFrom('manual_toggles')
    .leftJoin('user_directory', 'user_directory.id', 'set_by')
    .select(['property_id', 'group_id', 'is_on', 'set_at', 'name as author'])
    .where(isAnyOf('property_id', hotelIds))
    .execute();

export async function readMatrix(db: Database, request: QueryOf<typeof listManualSites>) {
  const unsold = db.selectFrom('properties').select(['id', 'name']).where('status', '!=', 'sold');
  const { rows: hotels, total } = await page(unsold, request, {
    search: ['name'],
    sorts: { name: sortKey('name'), pid: 'id' },
    defaultSort: 'name',
    tieBreak: ['id'],
  });
  const { groups } = await readManualGroups(db);
  const toggles = await readToggles(
    db,
    hotels.map(({ id }) => id),
  );
  const byCell = new Map(toggles.map((toggle) => [`${toggle.property_id} ${toggle.group_id}`, toggle]));

  const sites = hotels.map(({ id, name }): ManualSite => {
    const cells = groups.map((group) => ({ key: group.name, toggle: byCell.get(`${id} ${group.pid}`) }));
    return {
      pid: id,
      name,
      sites_json: Object.fromEntries(cells.map(({ key, toggle }) => [key, toggle?.is_on ?? false])),
      set_by: Object.fromEntries(
        cells.flatMap(({ key, toggle }) =>
          toggle ? [[key, { name: toggle.author, at: toggle.set_at.toISOString() }]] : [],
        ),
      ),
    };
  });
  return { sites, total };
}
