import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listExemptions, listManualGroups } from '#contract/calls/manual-entries.ts';
import { userName } from '#server/accounts/users/user-name.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey, page } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { ModelCategory } from '#server/scoring/types.ts';
import { toManualGroup } from './group-category.ts';
import type { GroupTerms } from './tables.ts';

/** Each manual group's row, with its category and name from the current model. */
export const namedGroups = sql<
  GroupTerms & { id: number; description: string; name: string; category: ModelCategory }
>`(
  select manual_groups.*, category, category ->> 'name' as name
  from jsonb_array_elements(
    (select model #> '{manualEntries,categories}' from scoring_models order by version desc limit 1)
  ) as category
  join manual_groups on category ->> 'id' = 'group-' || manual_groups.id
)`;

export async function readManualGroups(db: Database, request: QueryOf<typeof listManualGroups> = {}) {
  const { rows, total } = await page(db.selectFrom(namedGroups.as('groups')).selectAll(), request, {
    search: ['name'],
    searchAlso: ['description'],
    sorts: { name: sortKey('name'), pid: 'id' },
    defaultSort: 'pid',
    tieBreak: ['id'],
  });
  return { groups: rows.map((row) => toManualGroup(row, row.category)), total };
}

export const openExemptions = (db: Database, hotelIds: number[]) =>
  db.selectFrom('manual_exemptions').where('ended_at', 'is', null).where(isAnyOf('property_id', hotelIds));

export async function readExemptions(db: Database, request: QueryOf<typeof listExemptions>) {
  const { propertyPid, group_pid } = request;
  let query = db
    .selectFrom('manual_exemptions as spell')
    .innerJoin('properties', 'properties.id', 'property_id')
    .select(['spell.id as pid', 'property_id as property_pid', 'properties.name as property_name'])
    .select(['group_id as group_pid', 'spell.name', 'reason', 'started_at', 'ended_at'])
    .select(userName<string>('started_by').as('started_by'))
    .select(userName<string | null>('ended_by').as('ended_by'));
  query = propertyPid ? query.where('property_id', '=', propertyPid) : query.where('status', '<>', 'sold');
  if (group_pid) query = query.where('group_id', '=', group_pid);

  const { rows, total } = await page(query, request, {
    search: ['spell.name', 'properties.name', 'reason'],
    sorts: {
      started_at: 'started_at',
      name: sortKey('spell.name'),
      property_name: sortKey('properties.name'),
    },
    defaultSort: '-started_at',
    tieBreak: ['spell.id'],
  });
  const exemptions = rows.map((row) => ({
    ...row,
    started_at: row.started_at.toISOString(),
    ended_at: row.ended_at?.toISOString() ?? null,
  }));
  return { exemptions, total };
}
