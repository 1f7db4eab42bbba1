import { sql } from 'kysely';
import { HOTEL_SIZE, type VendorId } from '#contract/catalogue/index.ts';
import type { Arrival } from '#server/engine/connector.ts';
import type { ScoreChange, Scorekeeper } from '#server/engine/score-change.ts';
import type { ScoringDay, ScoringHooks } from '#server/engine/scoring-day.ts';
import type { Needs } from '#server/engine/services.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { json, advisoryLock } from '#server/platform/database/sql.ts';
import { addDays, daysFrom, type Day } from '#server/platform/time/calendar.ts';
import { scoreDay } from '#server/scoring/score-day.ts';
import { refuseIfClockBehind } from './clock-check.ts';
import { lastRecordedDay, replaceDay } from './daily-records.ts';
import { rescored } from './events.ts';
import { heldInputs } from './held-inputs.ts';
import { refreshReadings } from './readings.ts';

/** Stores arrival times, which never move backwards, and returns the ids of the sites' hotels. */
async function recordArrivals(trx: Transaction, arrivals: Arrival[]): Promise<number[]> {
  const { rows } = await sql<{ property_id: number | null; is_guest: boolean }>`
    update sites set arrived_at = greatest(arrived_at, latest.at)
    from (
      select "siteId", max(at) as at
      from jsonb_to_recordset(${json(arrivals)}) as arrival("siteId" integer, at timestamptz) group by "siteId"
    ) latest
    where sites.id = latest."siteId"
    returning property_id, is_guest`.execute(trx);
  return [...new Set(rows.flatMap((site) => (site.is_guest ? [] : (site.property_id ?? []))))];
}

export function createScorekeeper(
  { db, clock, calendar, connectors, events }: Needs<'db' | 'clock' | 'calendar' | 'connectors' | 'events'>,
  hooks: ScoringHooks[],
): Scorekeeper {
  async function writeDay(trx: Transaction, day: Day, at: Date) {
    const { model, version } = await currentModel(trx);
    const scoring: ScoringDay = { trx, day, at, calendar, connectors, model, hotels: await heldInputs(trx) };
    for (const hook of hooks) await hook.addReadings?.(scoring);
    for (const hook of hooks) await hook.addBonuses?.(scoring);

    const records = scoreDay(model, scoring.hotels, at);
    await replaceDay(trx, { day, at, modelVersion: version, records });
    for (const hook of hooks) await hook.afterRecords?.(scoring, records);
  }

  /** Backfills missed days, and returns the day to write now. */
  async function catchUp(trx: Transaction, now: Date): Promise<Day> {
    const today = calendar.dayOf(now);
    const last = (await lastRecordedDay(trx)) ?? today;
    for (const day of daysFrom(addDays(last, 1), addDays(today, -1)))
      await writeDay(trx, day, calendar.endOf(day));
    // A clock behind another server's, or a time zone set further west, must not reopen a finished day.
    return last > today ? last : today;
  }

  function contextFor(trx: Transaction, now: Date): ScoreChange {
    const own = (source: VendorId) => connectors.filter((connector) => connector.calls.source === source);
    const sizedBy = (source: VendorId) =>
      source === HOTEL_SIZE.source ? connectors.filter((connector) => connector.usesHotelSize) : [];

    return {
      trx,
      now,
      async arrived(source, arrivals) {
        const hotelIds = await recordArrivals(trx, arrivals);
        for (const connector of own(source)) await refreshReadings(trx, calendar, connector, hotelIds);
      },
      async reread(source, hotelIds) {
        for (const connector of [...own(source), ...sizedBy(source)]) {
          await refreshReadings(trx, calendar, connector, hotelIds);
        }
      },
    };
  }

  const withScoresLocked = <Result>(work: (trx: Transaction, now: Date) => Promise<Result>) =>
    db.transaction().execute(async (trx) => {
      await advisoryLock(trx, 'scores');
      return work(trx, clock.now());
    });

  async function writeToday(trx: Transaction, today: Day, now: Date) {
    await writeDay(trx, today, now);
    await events.emit(trx, rescored, { day: today });
  }

  const change: Scorekeeper['change'] = (work) =>
    withScoresLocked(async (trx, now) => {
      await refuseIfClockBehind({ db: trx, clock, calendar });
      const today = await catchUp(trx, now);
      const result = await work(contextFor(trx, now));
      await writeToday(trx, today, now);
      return result;
    });

  const rewind: Scorekeeper['rewind'] = (undo) =>
    withScoresLocked(async (trx, now) => {
      await undo(contextFor(trx, now));
      await writeToday(trx, await catchUp(trx, now), now);
    });

  return { change, rewind, update: () => change(() => Promise.resolve()) };
}
