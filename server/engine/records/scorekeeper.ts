import { HOTEL_SIZE, type SourceId } from '#contract/catalogue/index.ts';
import { markFirstFill } from '#server/engine/findings/first-fill.ts';
import { harmlessCriteria } from '#server/engine/findings/harmless.ts';
import { retireHotels, soldHotelIds, type LedgerWrite } from '#server/engine/findings/ledger.ts';
import { readLedgerSettings, setWholeFrom } from '#server/engine/findings/settings.ts';
import { readMachinesWholeFrom, setMachinesWholeFrom } from '#server/engine/history/machines.ts';
import { retireMachines } from '#server/engine/history/record-machines.ts';
import type { ScoreChange, Scorekeeper } from '#server/engine/score-change.ts';
import type { ScoringDay, ScoringHooks } from '#server/engine/scoring-day.ts';
import type { Needs } from '#server/engine/services.ts';
import { vendorAssessor } from '#server/engine/vendor-assessor.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { scoreDay } from '#server/scoring/score-day.ts';
import { refuseIfClockBehind } from './clock-check.ts';
import { addUnscored, isWritten, lastRecordedDay, missedDays, replaceDay } from './daily-records.ts';
import { rescored } from './events.ts';
import { heldInputs } from './held-inputs.ts';
import { createIntake, type InStep } from './intake.ts';
import { markRecorded, readUnrecordedDay } from './owed.ts';
import { previewMoves } from './preview.ts';
import { refreshFindings, refreshMachines, refreshReadings } from './readings.ts';
import { recordArrivals } from './site-arrivals.ts';

export function createScorekeeper(
  { db, clock, calendar, connectors, events }: Needs<'db' | 'clock' | 'calendar' | 'connectors' | 'events'>,
  hooks: ScoringHooks[],
): Scorekeeper {
  const vendors = connectors.map(vendorAssessor);
  const vendorsOf = (source: SourceId) => vendors.filter((vendor) => vendor.source === source);

  async function readAssessors(from: Database) {
    const { model } = await currentModel(from);
    return [...vendors, ...hooks.flatMap((hook) => hook.assessors?.(model) ?? [])];
  }

  /** A clock that is a little behind must not write into a finished day of the ledger either. */
  const within = (day: Day, at: Date) => (calendar.dayOf(at) < day ? calendar.startOf(day) : at);

  /** The hotels with all their readings. The findings of those that are computed on demand go to the ledger here. */
  async function readDay(trx: Transaction, day: Day, at: Date) {
    const { model, version } = await currentModel(trx);
    const scoring: ScoringDay = { trx, day, at, calendar, connectors, model, hotels: await heldInputs(trx) };
    for (const hook of hooks) await hook.addReadings?.(scoring);
    for (const hook of hooks) await hook.recordFindings?.({ ...scoring, at: within(day, at) });
    return { scoring, version };
  }

  async function writeDay(trx: Transaction, day: Day, at: Date) {
    const { scoring, version } = await readDay(trx, day, at);
    for (const hook of hooks) await hook.afterFindings?.({ ...scoring, events });
    for (const hook of hooks) await hook.addBonuses?.(scoring);

    const records = scoreDay(scoring.model, scoring.hotels, at);
    await replaceDay(trx, { day, at, modelVersion: version, hotels: scoring.hotels, records });
    for (const hook of hooks) await hook.afterRecords?.({ ...scoring, events }, records);
    await markRecorded(trx);
  }

  /** Backfills missed days, and returns the day to write now. */
  async function catchUp(trx: Transaction, now: Date): Promise<Day> {
    const today = calendar.dayOf(now);
    // A day that ended in the middle of an arrival gets the records that its ledger shows.
    const cutShort = await readUnrecordedDay(trx);
    if (cutShort && cutShort < today) await writeDay(trx, cutShort, calendar.endOf(cutShort));
    const last = (await lastRecordedDay(trx)) ?? today;
    for (const day of await missedDays(trx, last, today)) await writeDay(trx, day, calendar.endOf(day));
    // A clock behind another server's, or a time zone set further west, must not reopen a finished day.
    return last > today ? last : today;
  }

  function contextFor(write: LedgerWrite, now: Date): ScoreChange {
    const { trx } = write;
    return {
      trx,
      now,
      async arrived(source, arrivals) {
        const hotelIds = await recordArrivals(trx, arrivals);
        for (const vendor of vendorsOf(source)) await refreshReadings(write, vendor, hotelIds);
      },
      async reread(source, hotelIds) {
        const all = await readAssessors(trx);
        const own = all.filter((assessor) => assessor.source === source);
        const sized = source === HOTEL_SIZE.source ? all.filter((assessor) => assessor.usesHotelSize) : [];
        for (const assessor of [...own, ...sized]) await refreshReadings(write, assessor, hotelIds);
      },
      async reweighed(source) {
        if (harmlessCriteria(source).length === 0) return;
        const hotelIds = (await trx.selectFrom('properties').select('id').execute()).map(({ id }) => id);
        for (const vendor of vendorsOf(source)) await refreshFindings(write, vendor, hotelIds);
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

  /** Runs `work`. If that sells a hotel its spells close, and if it takes one back they open anew. */
  async function followingSales<Result>(write: LedgerWrite, work: () => Promise<Result>) {
    const soldBefore = await soldHotelIds(write.trx);
    const result = await work();
    const sold = await soldHotelIds(write.trx);
    await retireHotels(write, sold);
    await retireMachines(write, sold);
    const takenBack = soldBefore.filter((id) => !sold.includes(id));
    if (takenBack.length > 0)
      for (const assessor of await readAssessors(write.trx))
        await refreshFindings(write, assessor, takenBack);
    return result;
  }

  const inStep: InStep = (work) =>
    withScoresLocked(async (trx, now) => {
      await refuseIfClockBehind({ db: trx, clock, calendar });
      const today = await catchUp(trx, now);
      return work({ trx, now, day: today, at: within(today, now), calendar, events });
    });

  const change: Scorekeeper['change'] = (work) =>
    inStep(async (step) => {
      const result = await followingSales(step, () => work(contextFor(step, step.now)));
      await writeToday(step.trx, step.day, step.now);
      return result;
    });

  const { takeIn, update } = createIntake({
    db,
    hooks,
    inStep,
    readAssessors,
    rescore: () => change(() => Promise.resolve()),
  });

  const preview: Scorekeeper['preview'] = (proposal) =>
    db.transaction().execute((trx) => {
      const at = clock.now();
      return previewMoves({ trx, at, day: calendar.dayOf(at), calendar, connectors }, hooks, proposal);
    });

  const rewind: Scorekeeper['rewind'] = (undo) =>
    withScoresLocked(async (trx, now) => {
      const write = { trx, at: now, calendar };
      await followingSales(write, () => undo(contextFor(write, now)));
      await writeToday(trx, await catchUp(trx, now), now);
    });

  const addHotel: Scorekeeper['addHotel'] = (add) =>
    withScoresLocked(async (trx, now) => {
      const today = await catchUp(trx, now);
      const hotel = await add(trx);
      if (await isWritten(trx, today)) await addUnscored(trx, today, hotel);
      else await writeToday(trx, today, now);
      return hotel;
    });

  async function fillFindings() {
    if (!(await readLedgerSettings(db)).isFirstFill) return;
    await withScoresLocked(async (trx, now) => {
      const today = calendar.dayOf(now);
      const { scoring } = await readDay(trx, today, now);
      const hotelIds = scoring.hotels.map(({ hotelId }) => hotelId);
      for (const assessor of await readAssessors(trx))
        await refreshFindings({ trx, at: now, calendar }, assessor, hotelIds);
      await setWholeFrom(trx, today);
      await markFirstFill(trx);
    });
  }

  async function fillMachines() {
    if (await readMachinesWholeFrom(db)) return;
    await withScoresLocked(async (trx, now) => {
      const hotelIds = (await trx.selectFrom('properties').select('id').execute()).map(({ id }) => id);
      for (const vendor of vendors) await refreshMachines({ trx, at: now, calendar }, vendor, hotelIds);
      await setMachinesWholeFrom(trx, calendar.dayOf(now));
    });
  }

  async function fillLedger() {
    await fillFindings();
    await fillMachines();
  }

  return { change, takeIn, preview, rewind, addHotel, fillLedger, update };
}
