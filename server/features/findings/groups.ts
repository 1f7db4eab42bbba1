import { sql, type RawBuilder } from 'kysely';
import type { AnswerOf, QueryOf } from '#contract/call.ts';
import type { FindingGroup, listFindingGroups } from '#contract/calls/findings.ts';
import { page } from '#server/platform/database/paging.ts';
import { criteriaNamed, FILED_UNDER, isOfManualSource } from './criteria.ts';
import { selectMatching, type FindingNeeds } from './matching.ts';

type Request = QueryOf<typeof listFindingGroups>;

/** Each expression is over one group's findings. */
interface Grouping {
  /** What its findings share. One that has none is in no group. */
  key: RawBuilder<unknown>;
  filters: RawBuilder<FindingGroup['filters']>;
  name: RawBuilder<string>;
  hotelName?: RawBuilder<string | null>;
}

/** Machines are renamed and sites relinked, so a group goes by its newest finding. */
const newest = <Value>(column: string) =>
  sql<Value>`(array_agg(${sql.ref(column)} order by findings.id desc))[1]`;
const nameOfHotel = (id: RawBuilder<unknown>) =>
  sql<string>`(select name from properties where properties.id = ${id})`;

const GROUPINGS: Record<Request['by'], Grouping> = {
  application: {
    key: sql`application`,
    filters: sql`jsonb_build_object('application', application)`,
    name: sql`application`,
  },
  machine: {
    key: sql`machine`,
    filters: sql`jsonb_build_object('machine', machine)`,
    name: newest('findings.subject'),
    hotelName: nameOfHotel(newest('findings.property_id')),
  },
  hotel: {
    key: sql`property_id`,
    filters: sql`jsonb_build_object('hotel', property_id)`,
    name: nameOfHotel(sql`findings.property_id`),
  },
  criterion: {
    key: sql`source, filed_under`,
    filters: sql`jsonb_build_object('source', source, 'criterion', filed_under)`,
    name: sql`coalesce(max(subject) filter (where ${isOfManualSource}), '')`,
  },
};

export async function readGroups(
  services: FindingNeeds,
  request: Request,
): Promise<Omit<AnswerOf<typeof listFindingGroups>, 'whole_from'>> {
  const { query, view } = await selectMatching(services, request);
  const { by, criterion } = request;
  const { key, filters, name, hotelName } = GROUPINGS[by];
  const canLackKey = by === 'application' || by === 'machine';

  let members = canLackKey ? query.where(key, 'is not', null) : query;
  if (by === 'criterion') {
    members = members.crossJoinLateral(sql`unnest(${FILED_UNDER})`.as('filed_under')) as typeof members;
    // A group's criterion takes the place of the request's, so any other group would list more than it counts.
    if (criterion)
      members = members.where(
        sql<boolean>`filed_under = any(${criteriaNamed(criterion).map(({ id }) => id)})`,
      );
  }
  const grouped = members
    .groupBy(key)
    .select([
      filters.as('filters'),
      name.as('name'),
      (hotelName ?? sql<string | null>`null`).as('hotel_name'),
      sql<number>`count(*)`.as('count'),
      sql<number>`count(*) filter (where ${view.isOpen} and ${view.severity} = 'urgent')`.as('urgent'),
      sql<number>`count(*) filter (where ${view.isOverdue})`.as('overdue'),
      sql<number>`count(distinct property_id)`.as('hotels'),
    ]);
  const [{ rows, total }, ungrouped] = await Promise.all([
    page(
      grouped,
      { ...request, search: undefined },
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
        tieBreak: by === 'criterion' ? ['source', 'filed_under'] : [by === 'hotel' ? 'property_id' : by],
        isCostly: true,
      },
    ),
    canLackKey
      ? query
          .where(key, 'is', null)
          .select(sql<number>`count(*)`.as('count'))
          .executeTakeFirstOrThrow()
      : { count: 0 },
  ]);
  const groups = rows.map(({ hotel_name, ...group }) => ({ ...group, hotel_name: hotel_name ?? undefined }));
  return { groups, total, ungrouped: ungrouped.count };
}
