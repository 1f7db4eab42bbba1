import { insertDays, lastRecordedDay } from '#server/records/daily-records.ts';
import type { ScoringDay } from '#server/records/scoring-day.ts';
import { scoreDay } from '#server/scoring/score-day.ts';
import type { Needs } from '#server/services.ts';
import { currentModel } from '#server/weights/models.ts';
import { demoHotelsById, inventReadings, loadDemo, type Demo } from './demo.ts';
import { daysBefore, type StoryDay } from './story.ts';

/** Thirteen months. */
export const HISTORY_DAYS = 397;
const DAYS_PER_TRANSACTION = 20;

/** Records the days before the opening. It goes on from wherever an earlier attempt was stopped. */
export async function writeHistory({ db }: Needs<'db'>, demo: Demo, onProgress: (share: number) => void) {
  const { story } = demo;
  const last = await lastRecordedDay(db);
  const days = daysBefore(0, last === null ? HISTORY_DAYS : -story.dayOn(last) - 1);
  const hotels = [...(await demoHotelsById(db))];
  const { model, version } = await currentModel(db);

  function recordsOn(day: StoryDay) {
    const at = story.momentOn(day, 1);
    const inputs = hotels.map(([hotelId, hotel]) => ({
      hotelId,
      isVisible: true,
      questBonuses: 0,
      readings: inventReadings(demo, hotel, day),
    }));
    return { day: story.dateOf(day), at, modelVersion: version, records: scoreDay(model, inputs, at) };
  }

  while (days.length > 0) {
    onProgress(1 - days.length / HISTORY_DAYS);
    const recorded = days.splice(0, DAYS_PER_TRANSACTION).map(recordsOn);
    await db.transaction().execute((trx) => insertDays(trx, recorded));
  }
}

/** The story goes on while the demo is closed, where a real server could only hold its last levels. */
export async function inventMissedDay({ trx, calendar, day, at, hotels }: ScoringDay) {
  const wasMissed = at.getTime() === calendar.endOf(day).getTime();
  if (!wasMissed) return;

  const demo = await loadDemo(trx, calendar);
  const invented = await demoHotelsById(trx);
  for (const { hotelId, readings } of hotels) {
    const hotel = invented.get(hotelId);
    if (hotel) Object.assign(readings, inventReadings(demo, hotel, demo.story.dayOn(day)));
  }
}
