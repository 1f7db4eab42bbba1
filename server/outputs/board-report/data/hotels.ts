import { sql } from 'kysely';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Tags } from '#contract/tags.ts';
import { outlineOf } from '#server/engine/daily-inputs/store.ts';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Needs } from '#server/engine/services.ts';
import { canOnlyFade } from '#server/features/findings/criteria.ts';
import type { Viewpoint } from '#server/features/findings/viewpoint.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { NO_CAP } from '#server/scoring/curves.ts';

interface UrgentFinding {
  source: SourceId;
  criterion: string;
}

/** A hotel as it stood at the end of a day. Its name and tags are today's. */
export interface BoardHotel {
  id: number;
  name: string;
  tags: Tags;
  /** Whether it was open and visible. If not, it has no score here, but may have findings. */
  isCounted: boolean;
  score: number | null;
  /** 0 with no score. */
  coverage: number;
  isProvisional: boolean;
  cap: number | null;
  capSource: SourceId | null;
  urgent: number;
  /** The oldest of them. */
  firstUrgent: UrgentFinding | null;
  /** Only those that somebody can fix, as in Trends. */
  overdue: number;
}

function readFindingCounts(db: Database, view: Viewpoint) {
  const isUrgent = sql`${view.severity} = 'urgent'`;
  return db
    .selectFrom('findings')
    .where(view.isOpen)
    .select([
      'property_id',
      sql<number>`count(*) filter (where ${isUrgent})`.as('urgent'),
      sql<UrgentFinding | null>`jsonb_agg(
        jsonb_build_object('source', source, 'criterion', criterion) order by opened_at, findings.id
      ) filter (where ${isUrgent}) -> 0`.as('firstUrgent'),
      sql<number>`count(*) filter (where ${view.isOverdue} and not ${canOnlyFade})`.as('overdue'),
    ])
    .groupBy('property_id')
    .execute();
}

/** Which source imposed a `record`'s cap. */
const capSource = sql<SourceId | null>`case when record.cap < ${NO_CAP} then (
  select min(key) from jsonb_each(${outlineOf('record')}) where (value ->> 'cap')::float = record.cap
) end`;

const readScores = (db: Database, day: Day) =>
  db
    .selectFrom('properties')
    .leftJoin('daily_records as record', (join) =>
      join.onRef('record.property_id', '=', 'id').on('record.day', '=', day).on(COUNTED),
    )
    .leftJoin('unscored_days as unscored', (join) =>
      join.onRef('unscored.property_id', '=', 'id').on('unscored.day', '=', day),
    )
    .select(['id', 'name', 'tags', 'overall as score', capSource.as('capSource')])
    .select([
      sql<boolean>`record.day is not null or coalesce(unscored.counted, false)`.as('isCounted'),
      sql<number>`coalesce(coverage, 0)`.as('coverage'),
      sql<boolean>`coalesce(provisional, false)`.as('isProvisional'),
      sql<number | null>`nullif(cap, ${NO_CAP})`.as('cap'),
    ])
    .orderBy(sortKey('name'))
    .orderBy('id')
    .execute();

/** By name. Where the ledger does not reach, no hotel has findings, and the caller must say that they are unknown. */
export async function readHotels(
  { db }: Needs<'db'>,
  view: Viewpoint,
  hasLedger: boolean,
): Promise<BoardHotel[]> {
  const [hotels, counts] = await Promise.all([
    readScores(db, view.day),
    hasLedger ? readFindingCounts(db, view) : [],
  ]);
  const countsOf = new Map(counts.map((row) => [row.property_id, row]));
  return hotels.map((hotel) => {
    const { urgent = 0, firstUrgent = null, overdue = 0 } = countsOf.get(hotel.id) ?? {};
    return { ...hotel, urgent, firstUrgent, overdue };
  });
}
