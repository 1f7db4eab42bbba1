// Writes differences to the ledger, always under the scores' lock.
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { sql } from 'kysely';
import { CLOSURES, type Closure } from '#contract/calls/findings.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Inspection, SourceFinding } from '#server/engine/inspection.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf, json } from '#server/platform/database/sql.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { paced } from '#server/platform/time/paced.ts';
import { differenceOf, type Difference } from './difference.ts';
import { keepFormerTexts } from './former-texts.ts';
import { readUnrecordedCriteria } from './harmless.ts';
import { factsOf } from './rows.ts';
import { readLedgerSettings } from './settings.ts';
import { isOpen } from './spells.ts';
import type { OpenSpell } from './tables.ts';

export interface LedgerWrite {
  trx: Transaction;
  at: Date;
  calendar: Calendar;
}

type StoredSpell = OpenSpell & { id: number };

const CHANGING_COLUMNS = [
  'key',
  'site_id',
  'criterion',
  'criteria',
  'subject',
  'detail',
  'machine',
  'application',
  'count',
  'since',
  'fades_on',
  'cap',
  'cap_lifts_on',
  'effect',
  'is_certain',
  'is_held',
  'severity',
  'due_on',
  'regraded_at',
  'earlier_grades',
] as const;

const BATCH_ROWS = 1000;

type Serialized = Omit<StoredSpell, 'opened_at' | 'regraded_at'> & {
  opened_at: string;
  regraded_at: string | null;
};

const withDates = (spell: Serialized): StoredSpell => ({
  ...spell,
  opened_at: new Date(spell.opened_at),
  regraded_at: spell.regraded_at === null ? null : new Date(spell.regraded_at),
});

/** By hotel id. A sold hotel is left out, since nothing is recorded for it. */
export async function readOpenSpells(db: Database, source: SourceId, hotelIds: number[]) {
  const spells = db
    .selectFrom('findings')
    .select(['id', 'opened_at', ...CHANGING_COLUMNS])
    .where(sql<boolean>`property_id = properties.id`)
    // Hidden from the planner, which takes a new source for an empty one and reads all its spells for each hotel.
    .where('source', '=', sql<SourceId>`(select ${source}::text)`)
    .where(isOpen);
  const hotels = await db
    .selectFrom('properties')
    // One JSON value a hotel, which the drivers read several times faster than its rows.
    .select(['id', sql<Serialized[] | null>`(select json_agg(spell) from ${spells} spell)`.as('spells')])
    .where(isAnyOf('id', hotelIds))
    .where('status', '!=', 'sold')
    .orderBy('id')
    .execute();
  return new Map(hotels.map((hotel) => [hotel.id, hotel.spells?.map(withDates) ?? []]));
}

/** Another server's clock may be a little ahead, and a spell must not close before it opened. */
const closing = (at: Date, closedAs: Closure) => ({
  closed_at: sql<Date>`greatest(${at}, opened_at)`,
  closed_as: closedAs,
});

async function updateSpells(trx: Transaction, spells: StoredSpell[]) {
  const assignments = CHANGING_COLUMNS.map((column) => sql`${sql.ref(column)} = next.${sql.ref(column)}`);
  // Whoever acknowledged it did not know that it would become urgent.
  const turnsUrgent = sql`next.severity = 'urgent' and findings.severity <> 'urgent'`;
  for (let start = 0; start < spells.length; start += BATCH_ROWS) {
    const batch = spells.slice(start, start + BATCH_ROWS);
    await sql`
      update findings set ${sql.join(assignments)},
        acknowledged_by = case when ${turnsUrgent} then null else findings.acknowledged_by end,
        acknowledged_at = case when ${turnsUrgent} then null else findings.acknowledged_at end,
        acknowledged_note = case when ${turnsUrgent} then '' else findings.acknowledged_note end
      from jsonb_populate_recordset(null::findings, ${json(batch)}) as next
      where findings.id = next.id and findings.id = any(${batch.map(({ id }) => id)})`.execute(trx);
    await yieldToOthers();
  }
}

/** Writes the difference between these hotels' open spells and what the source now finds there. */
export async function recordFindings(
  write: LedgerWrite,
  source: SourceId,
  openSpells: Map<number, StoredSpell[]>,
  inspectionOf: (hotelId: number) => Inspection,
): Promise<void> {
  const { trx, at, calendar } = write;
  const unrecorded = await readUnrecordedCriteria(trx, source);
  const context = { source, at, calendar, unrecorded, ...(await readLedgerSettings(trx)) };
  const differences: (Difference<StoredSpell> & { hotelId: number })[] = [];
  for await (const [hotelId, open] of paced(openSpells))
    differences.push({ hotelId, ...differenceOf(open, inspectionOf(hotelId), context) });

  const closed = differences.flatMap((difference) => difference.closed);
  for (const closure of CLOSURES) {
    const ids = closed.filter(({ closedAs }) => closedAs === closure).map(({ spell }) => spell.id);
    if (ids.length === 0) continue;
    await trx.updateTable('findings').set(closing(at, closure)).where(isAnyOf('id', ids)).execute();
  }
  const updated = differences.flatMap((difference) => difference.updated);
  await keepFormerTexts(write, [...openSpells.values()].flat(), updated);
  await updateSpells(trx, updated);
  await insertMany(
    trx,
    'findings',
    differences.flatMap(({ hotelId, opened }) =>
      opened.map((spell) => ({ ...spell, property_id: hotelId, source })),
    ),
  );
}

/** Records only the findings that have become urgent, or now cap a score. Every other spell stays as it is. */
export async function recordNewlyUrgent(
  write: LedgerWrite,
  source: SourceId,
  openSpells: Map<number, StoredSpell[]>,
  findingsAt: (hotelId: number) => SourceFinding[],
): Promise<void> {
  for (const [hotelId, open] of openSpells) {
    const spells = new Map(open.map((spell) => [spell.key, spell]));
    const findings = findingsAt(hotelId).filter((finding) => {
      const { severity, cap } = factsOf(finding, { ...write, source });
      const spell = spells.get(finding.key);
      return severity === 'urgent' && (spell?.severity !== 'urgent' || (cap !== null && spell.cap === null));
    });
    if (findings.length === 0) continue;
    const continued = new Map([[hotelId, findings.flatMap(({ key }) => spells.get(key) ?? [])]]);
    await recordFindings(write, source, continued, () => ({ findings, closureOf: () => undefined }));
  }
}

export async function soldHotelIds(db: Database): Promise<number[]> {
  const sold = await db.selectFrom('properties').select('id').where('status', '=', 'sold').execute();
  return sold.map(({ id }) => id);
}

export async function retireHotels({ trx, at }: LedgerWrite, hotelIds: number[]): Promise<void> {
  if (hotelIds.length === 0) return;
  await trx
    .updateTable('findings')
    .set(closing(at, 'retired'))
    .where(isAnyOf('property_id', hotelIds))
    .where(isOpen)
    .execute();
}
