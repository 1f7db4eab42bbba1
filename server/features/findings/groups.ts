import { sql, type RawBuilder } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { FindingGroup, listFindingGroups } from '#contract/calls/findings.ts';
import { page } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { criteriaNamed, isOfManualSource, severalCriteria } from './criteria.ts';
import { countOf, selectMatching, type FindingNeeds, type Matching } from './matching.ts';
import type { Viewpoint } from './viewpoint.ts';

type Request = QueryOf<typeof listFindingGroups>;

interface Grouping {
  /** The columns that a group's findings share. */
  keys: ('application' | 'machine' | 'property_id' | 'source' | 'criterion')[];
  filters: RawBuilder<FindingGroup['filters']>;
  name: RawBuilder<string>;
  hotelName?: RawBuilder<string | null>;
}

/** Machines are renamed and sites relinked, so a group goes by its newest finding. */
const ofNewest = <Value>(column: string) =>
  sql<Value>`(select ${sql.ref(column)} from findings where findings.id = max(tallies.newest))`;
const nameOfHotel = (id: RawBuilder<unknown>) =>
  sql<string>`(select name from properties where properties.id = ${id})`;

const GROUPINGS: Record<Request['by'], Grouping> = {
  application: {
    keys: ['application'],
    filters: sql`jsonb_build_object('application', application)`,
    name: sql`application`,
  },
  machine: {
    keys: ['machine'],
    filters: sql`jsonb_build_object('machine', machine)`,
    name: ofNewest('subject'),
    hotelName: nameOfHotel(ofNewest('property_id')),
  },
  hotel: {
    keys: ['property_id'],
    filters: sql`jsonb_build_object('hotel', property_id)`,
    name: nameOfHotel(sql`tallies.property_id`),
  },
  criterion: {
    keys: ['source', 'criterion'],
    filters: sql`jsonb_build_object('source', source, 'criterion', criterion)`,
    name: sql`case when ${isOfManualSource} then ${ofNewest('subject')} else '' end`,
  },
};

/** Each group's counts at each hotel. To sum these is far quicker than to count distinct hotels among findings. */
function tally(query: Matching, view: Viewpoint, by: Request['by']) {
  const keys = [...new Set(['property_id' as const, ...GROUPINGS[by].keys])];
  const counts = query
    .groupBy(keys)
    .select([
      sql<number>`max(findings.id)`.as('newest'),
      sql<number>`count(*)`.as('spells'),
      sql<number>`count(*) filter (where ${view.severity} = 'urgent' and ${view.isOpen})`.as('urgent'),
      sql<number>`count(*) filter (where ${view.isOverdue})`.as('overdue'),
    ]);
  if (by !== 'criterion') return counts.select(keys);

  // An open threat counts in two groups, since both of their lists hold it.
  return counts
    .groupBy(severalCriteria)
    .select(['property_id', 'source'])
    .select(sql<string>`unnest(coalesce(${severalCriteria}, array[criterion]))`.as('criterion'));
}

/** As a difference, since indexes give both counts. A sync may land between the two. */
async function countLeftOut(all: Matching, members: Matching) {
  return Math.max(0, (await countOf(all)) - (await countOf(members)));
}

export async function readGroups(services: FindingNeeds, request: Request) {
  const { by, criterion, limit, offset, sort } = request;
  const { query, view, sources } = await selectMatching(services, request);
  const { keys, filters, name, hotelName = sql<string | null>`null` } = GROUPINGS[by];
  const optionalKey = by === 'application' || by === 'machine' ? by : undefined;
  const members = optionalKey ? query.where(optionalKey, 'is not', null) : query;

  let grouped = services.db
    .selectFrom(tally(members, view, by).as('tallies'))
    .groupBy(keys.map((key) => sql.ref(key)))
    .select([
      filters.as('filters'),
      name.as('name'),
      hotelName.as('hotel_name'),
      sql<number>`sum(spells)::integer`.as('count'),
      sql<number>`sum(urgent)::integer`.as('urgent'),
      sql<number>`sum(overdue)::integer`.as('overdue'),
      sql<number>`count(distinct property_id)`.as('hotels'),
    ]);
  // A group's criterion takes the place of the request's, so any other group would list more than it counts.
  if (by === 'criterion' && criterion)
    grouped = grouped.where(
      isAnyOf(
        'criterion',
        criteriaNamed(sources, criterion).map(({ id }) => id),
      ),
    );

  const [{ rows, total }, ungrouped] = await Promise.all([
    page(
      grouped,
      { limit, offset, sort },
      {
        search: [],
        sorts: {
          count: 'count',
          urgent: 'urgent',
          overdue: 'overdue',
          hotels: 'hotels',
          name: sql`sort_key(${name}) collate "C"`,
        },
        defaultSort: '-count',
        tieBreak: ['count', ...keys],
        isCostly: true,
      },
    ),
    optionalKey ? countLeftOut(query, members) : 0,
  ]);
  const groups = rows.map(({ hotel_name, ...group }): FindingGroup => ({
    ...group,
    hotel_name: hotel_name ?? undefined,
  }));
  return { groups, total, ungrouped };
}
