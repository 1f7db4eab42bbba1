import { sql } from 'kysely';
import { HOTEL_SIZE, isVendor, type SourceId } from '#contract/catalogue/index.ts';
import type { Assessor, HotelScope } from '#server/engine/assessor.ts';
import { falsePositivesAt } from '#server/engine/exceptions/queries.ts';
import {
  readOpenSpells,
  recordFindings,
  recordNewlyUrgent,
  type LedgerWrite,
} from '#server/engine/findings/ledger.ts';
import { UNLINKED, withCommonClosures } from '#server/engine/findings/vendor-closures.ts';
import { recordMachines } from '#server/engine/history/record-machines.ts';
import type { Assessment } from '#server/engine/inspection.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { hotelSize } from '#server/scoring/curves.ts';

/** The scope of each of these hotels: which facts count, and as of when. Omits hotels where the source never arrived. */
export async function scopesOf(db: Database, assessor: Assessor, hotelIds: number[]): Promise<HotelScope[]> {
  const arrivals = await assessor.readArrivals(db, hotelIds);
  const rows = await db
    .selectFrom('properties')
    .select([
      'id',
      sql<number | null>`(
        select (reading -> 'figures' ->> ${sql.lit(HOTEL_SIZE.figure)})::integer from readings
        where readings.property_id = properties.id and readings.source = ${HOTEL_SIZE.source}
      )`.as('agents'),
      falsePositivesAt('properties.id', assessor.source).as('keys'),
    ])
    .where(isAnyOf('id', hotelIds))
    .execute();
  const hotels = new Map(rows.map((row) => [row.id, row]));
  return arrivals.map((arrival) => {
    const hotel = hotels.get(arrival.hotelId);
    const size = hotelSize(hotel?.agents ?? undefined);
    return { ...arrival, size, falsePositives: new Set(hotel?.keys), openSpells: [] };
  });
}

async function heldReadings(db: Database, source: SourceId, hotelIds: number[]) {
  const rows = await db
    .selectFrom('readings')
    .select(['property_id', 'reading'])
    .where('source', '=', source)
    .where(isAnyOf('property_id', hotelIds))
    .execute();
  return new Map(rows.map((row) => [row.property_id, row.reading]));
}

/** Batch size, to bound memory. */
const BATCH_HOTELS = 150;

function* inBatches(hotelIds: number[]) {
  for (let start = 0; start < hotelIds.length; start += BATCH_HOTELS) {
    yield hotelIds.slice(start, start + BATCH_HOTELS);
  }
}

async function assess({ trx, calendar }: LedgerWrite, assessor: Assessor, hotelIds: number[]) {
  const { source } = assessor;
  await assessor.admit?.(trx, hotelIds);
  const open = await readOpenSpells(trx, source, hotelIds);
  const scopes = await scopesOf(trx, assessor, hotelIds);
  for (const scope of scopes) scope.openSpells = open.get(scope.hotelId) ?? [];
  return { open, scopes, assessments: await assessor.assess(trx, scopes, calendar) };
}

async function recordInventory(
  write: LedgerWrite,
  { source, inventory }: Assessor,
  hotelIds: number[],
  assessments: Map<number, Assessment>,
) {
  if (inventory && isVendor(source))
    await recordMachines(write, source, hotelIds, (id) => assessments.get(id)?.machines ?? []);
}

/** Reads the facts once, records their findings and machines, and returns their levels. */
async function assessBatch(write: LedgerWrite, assessor: Assessor, hotelIds: number[]) {
  const { open, scopes, assessments } = await assess(write, assessor, hotelIds);
  await recordFindings(write, assessor.source, open, (hotelId) => {
    const scope = scopes.find((candidate) => candidate.hotelId === hotelId);
    const assessment = assessments.get(hotelId);
    return scope && assessment ? withCommonClosures(assessment, scope, write.at) : UNLINKED;
  });
  await recordInventory(write, assessor, hotelIds, assessments);
  return scopes.map(({ hotelId, asOf }) => ({ hotelId, asOf, levels: assessments.get(hotelId)?.levels }));
}

/** Brings the ledger in line with a source's facts at these hotels, and leaves their readings as they are. */
export async function refreshFindings(write: LedgerWrite, assessor: Assessor, hotelIds: number[]) {
  for (const batch of inBatches(hotelIds)) await assessBatch(write, assessor, batch);
}

/** Brings only the machines' history in line with a source's facts at these hotels. */
export async function refreshMachines(write: LedgerWrite, assessor: Assessor, hotelIds: number[]) {
  if (!assessor.inventory) return;
  for (const batch of inBatches(hotelIds)) {
    const { assessments } = await assess(write, assessor, batch);
    await recordInventory(write, assessor, batch, assessments);
  }
}

/** Records what has become urgent at these hotels, and leaves their levels and other findings as they are. */
export async function raiseUrgentFindings(write: LedgerWrite, assessor: Assessor, hotelIds: number[]) {
  const { source } = assessor;
  for (const batch of inBatches(hotelIds)) {
    const { open, assessments } = await assess(write, assessor, batch);
    await recordNewlyUrgent(write, source, open, (hotelId) => assessments.get(hotelId)?.findings ?? []);
  }
}

/** Computes a source's levels and findings at these hotels anew, each as of its last arrival there. */
export async function refreshReadings(write: LedgerWrite, assessor: Assessor, hotelIds: number[]) {
  for (const batch of inBatches(hotelIds)) await refreshBatch(write, assessor, batch);
}

async function refreshBatch(write: LedgerWrite, assessor: Assessor, hotelIds: number[]) {
  const { trx } = write;
  const { source } = assessor;
  const assessed = await assessBatch(write, assessor, hotelIds);
  const withoutFacts = assessed.filter(({ levels }) => !levels).map(({ hotelId }) => hotelId);
  const held = await heldReadings(trx, source, withoutFacts);
  const rows = assessed.flatMap(({ hotelId, asOf, levels }) => {
    const arrivedAt = asOf.toISOString();
    // Keep the earlier levels if an arrival's facts vanish before the next, as when every agent is removed.
    const earlier = held.get(hotelId);
    const found = levels ?? (earlier?.arrivedAt === arrivedAt ? earlier : undefined);
    return found ? [{ property_id: hotelId, source, reading: { ...found, arrivedAt } }] : [];
  });

  await trx
    .deleteFrom('readings')
    .where('source', '=', source)
    .where(isAnyOf('property_id', hotelIds))
    .execute();
  await insertMany(trx, 'readings', rows);
}
