import { sql } from 'kysely';
import { isManual, type Severity, type SourceId } from '#contract/catalogue/index.ts';
import { formerTextsOn } from '#server/engine/findings/former-texts.ts';
import { readWholeFrom } from '#server/engine/findings/settings.ts';
import type { Needs } from '#server/engine/services.ts';
import { capRank, endOfDay, endsAt, present, rankOf } from '#server/features/findings/viewpoint.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';

const MOST_LISTED = 15;

/** One criterion's findings. `open`, `overdue` and `hotels` are as at the end. */
export interface LedgerLine {
  source: SourceId;
  criterion: string;
  /** A manual group's. */
  name?: string;
  opened: number;
  fixed: number;
  open: number;
  overdue: number;
  hotels: number;
}

export interface OpenFinding {
  hotel: string;
  source: SourceId;
  criterion: string;
  subject: string;
  detail: string;
  severity: Severity;
  openedOn: Day;
  dueOn: Day | null;
  isOverdue: boolean;
}

export interface MonthLedger {
  wholeFrom: Day;
  /** The days of the month that the ledger has. With none, the rest is empty. */
  covered: Period | null;
  /** The most open first. */
  lines: LedgerLine[];
  /** The most severe of those that were open at the end. For several hotels, only the urgent ones. */
  worst: OpenFinding[];
  /** How many those were chosen from. */
  worstOf: number;
}

/** The ledger at the end of a day, as `GET /findings?as_of=` shows it. */
export const viewpointOn = (day: Day, today: Day, calendar: Calendar) =>
  day < today ? endOfDay(day, calendar) : present(today);

const total = <Name extends string>(name: Name) => sql<number>`sum(${sql.ref(name)})::integer`.as(name);

/** Of one hotel, or of all that `db` is confined to, as on the Findings screen. */
export async function readMonthLedger(
  { db, clock, calendar }: Needs<'db' | 'clock' | 'calendar'>,
  hotelId: number | null,
  month: Period,
): Promise<MonthLedger> {
  const today = calendar.dayOf(clock.now());
  const wholeFrom = await readWholeFrom(db);
  const first = wholeFrom > month.first ? wholeFrom : month.first;
  const last = today < month.last ? today : month.last;
  if (first > last) return { wholeFrom, covered: null, lines: [], worst: [], worstOf: 0 };

  const [start, end] = [calendar.startOf(first), calendar.endOf(last)];
  const view = viewpointOn(last, today, calendar);
  const isOpen = sql<boolean>`${endsAt} > ${end}`;
  const findings = db
    .selectFrom('findings')
    .$if(hotelId !== null, (all) => all.where('property_id', '=', hotelId));
  // By hotel first: a count of distinct hotels would sort every spell.
  const byHotel = findings
    .where(sql<boolean>`opened_at <= ${end} and ${endsAt} >= ${start}`)
    .where(sql<boolean>`period_of(opened_at) = any(periods_until(${end}))`)
    .select([
      'source',
      'criterion',
      sql<number>`count(*) filter (where opened_at >= ${start})`.as('opened'),
      sql<number>`count(*) filter (where closed_as = 'fixed' and closed_at <= ${end})`.as('fixed'),
      sql<number>`count(*) filter (where ${isOpen})`.as('open'),
      sql<number>`count(*) filter (where ${isOpen} and ${view.isOverdue})`.as('overdue'),
      sql<number>`max(findings.id)`.as('newest'),
    ])
    .groupBy(['source', 'criterion', 'property_id']);
  const readLines = db
    .selectFrom(byHotel.as('by_hotel'))
    .select(['source', 'criterion', total('opened'), total('fixed'), total('open'), total('overdue')])
    .select(sql<number>`count(*) filter (where open > 0)`.as('hotels'))
    .select(sql<number>`max(newest)`.as('newest'))
    .groupBy(['source', 'criterion'])
    .orderBy(sql`open desc, opened desc, source, criterion`);
  const readWorst = findings
    .where(view.isOpen)
    .$if(hotelId === null, (open) => open.where(view.severity, '=', 'urgent'))
    .select(sql<string>`(select name from properties where id = property_id)`.as('hotel'))
    .select(sql<number>`count(*) over ()`.as('total'))
    .select(['source', 'criterion', 'subject', 'detail', 'opened_at', formerTextsOn(last).as('former')])
    .select([
      view.severity.as('severity'),
      view.dueOn.as('dueOn'),
      sql<boolean>`${view.isOverdue}`.as('isOverdue'),
    ])
    .orderBy(sql`${rankOf(view.severity)} desc, ${capRank} desc, opened_at, findings.id`)
    .limit(MOST_LISTED);

  const [lines, worst] = await Promise.all([readLines.execute(), readWorst.execute()]);
  // A manual finding's subject is its group's name, which outlives the group.
  const ofManual = lines.filter(({ source }) => isManual(source)).map(({ newest }) => newest);
  const named = await db
    .selectFrom('findings')
    .select(['id', 'subject'])
    .where(isAnyOf('id', ofManual))
    .execute();
  return {
    wholeFrom,
    covered: { first, last },
    lines: lines
      .filter(({ opened, fixed, open }) => opened + fixed + open > 0)
      .map(({ newest, ...line }) => ({ ...line, name: named.find(({ id }) => id === newest)?.subject })),
    worst: worst.map(({ opened_at, former, ...finding }) => ({
      ...finding,
      ...former,
      openedOn: calendar.dayOf(opened_at),
    })),
    worstOf: worst[0]?.total ?? 0,
  };
}
