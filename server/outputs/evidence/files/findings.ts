import { sql, type InferResult } from 'kysely';
import type { Closure } from '#contract/calls/findings.ts';
import { formerTextsOn } from '#server/engine/findings/former-texts.ts';
import { dueOnAt, severityAt } from '#server/engine/findings/history.ts';
import { findingIdOf } from '#server/engine/findings/spells.ts';
import type { PastHotel } from '#server/engine/history/names.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { HOTEL_COLUMNS } from './names.ts';
import { csvFile, type Columns, type PackFile, type PackScope } from './pack-file.ts';

const BATCH_ROWS = 5000;

/** A hotel's spells that were open at some time in the period, as they stood at its end. */
const selectSpells = ({ db, to, start, end }: PackScope, hotelId: number) =>
  db
    .selectFrom('findings')
    .select(['id', 'source', 'key', 'criterion', 'subject', 'detail', 'opened_at'])
    .select([
      formerTextsOn(to).as('former'),
      severityAt(end).as('severity'),
      dueOnAt(end).as('due_on'),
      sql<Date | null>`case when closed_at <= ${end} then closed_at end`.as('closed_at'),
      sql<Closure | null>`case when closed_at <= ${end} then closed_as end`.as('closed_as'),
    ])
    .where('property_id', '=', hotelId)
    .where(sql<boolean>`coalesce(closed_at, 'infinity') >= ${start}`)
    .where('opened_at', '<=', end);

type Row = InferResult<ReturnType<typeof selectSpells>>[number] & { hotel: PastHotel };

const daysToFix = ({ opened_at, closed_at, closed_as }: Row) =>
  closed_at && closed_as === 'fixed'
    ? Number(((closed_at.getTime() - opened_at.getTime()) / DAY_MS).toFixed(2))
    : null;

/** Only a fix can be on time. An open spell is late once its due day is over, and until then neither. */
function isOnTime({ due_on, closed_at, closed_as }: Row, { calendar, to }: PackScope) {
  if (due_on === null) return null;
  if (closed_at === null) return due_on < to ? false : null;
  return closed_as === 'fixed' ? calendar.dayOf(closed_at) <= due_on : null;
}

const columnsOf = (scope: PackScope): Columns<Row> => ({
  ...HOTEL_COLUMNS,
  pid: (row) => row.id,
  id: (row) => findingIdOf(row.source, row.key),
  source: (row) => row.source,
  criterion: (row) => row.criterion,
  subject: (row) => row.subject,
  detail: (row) => row.detail,
  severity: (row) => row.severity,
  due_on: (row) => row.due_on,
  opened_at: (row) => row.opened_at,
  status: (row) => (row.closed_at ? 'closed' : 'open'),
  closed_at: (row) => row.closed_at,
  closed_as: (row) => row.closed_as,
  days_to_fix: daysToFix,
  on_time: (row) => isOnTime(row, scope),
});

async function* batchesAt(scope: PackScope, hotel: PastHotel): AsyncGenerator<Row[]> {
  // Adding 0 hides the primary key, along which the planner would read every hotel's spells.
  const order = sql<number>`findings.id + 0`;
  for (let after: number | undefined = 0; after !== undefined;) {
    const spells: Omit<Row, 'hotel'>[] = await selectSpells(scope, hotel.id)
      .where(order, '>', after)
      .orderBy(order)
      .limit(BATCH_ROWS)
      .execute();
    yield spells.map((spell) => ({ ...spell, ...spell.former, hotel }));
    after = spells[BATCH_ROWS - 1]?.id;
  }
}

async function* batches(scope: PackScope): AsyncGenerator<Row[]> {
  for (const hotel of scope.hotels) yield* batchesAt(scope, hotel);
}

export const findingsFile = (scope: PackScope): PackFile =>
  csvFile('findings.csv', columnsOf(scope), batches(scope));
