import { addLiveReadings } from '#server/connectors/any-source.ts';
import { insertDays, lastRecordedDay, type RecordedDay } from '#server/engine/records/daily-records.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import type { Needs } from '#server/engine/services.ts';
import { payQuests } from '#server/features/quests/completions.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { scoreDay } from '#server/scoring/score-day.ts';
import { demoHotelsById, inventReadings, loadDemo, type Demo } from './demo.ts';
import { inventPast } from './past.ts';
import { FIRST_QUEST_DAY, openQuests } from './quests.ts';
import { assessExport, findTraining } from './sources/training.ts';
import { daysBefore, HISTORY_DAYS, type StoryDay } from './story.ts';
import { lastExportOf } from './training-story.ts';
import { backdateWeights, weightsOfHistory } from './weights.ts';

const DAYS_PER_TRANSACTION = 20;

/** Writes the days before the demo was first opened, and their findings. Resumes an interrupted attempt. */
export async function writeHistory({ db }: Needs<'db'>, demo: Demo, onProgress: (share: number) => void) {
  const { story } = demo;
  const last = await lastRecordedDay(db);
  const firstUnwritten = last === null ? -HISTORY_DAYS : story.dayOn(last) + 1;
  if (firstUnwritten >= 0) return;

  const invented = await demoHotelsById(db);
  if (last === null) await backdateWeights(db, story);
  const weights = await weightsOfHistory(db, story);
  const past = await inventPast(db, demo, invented, weights.on(0).model);

  async function live(trx: Transaction, storyDay: StoryDay): Promise<RecordedDay> {
    const [day, at] = [story.dateOf(storyDay), story.momentOn(storyDay, 1)];
    const { model, version } = weights.on(storyDay);
    const hotels = past.hotelsOn(storyDay);
    await past.setTogglesOn(trx, storyDay);
    await addLiveReadings(trx, { model, hotels, at, day });
    if (storyDay >= FIRST_QUEST_DAY) {
      await openQuests(trx, story, storyDay, invented);
      await payQuests({ trx, day, at, calendar: story.calendar, model, hotels });
    }
    const recorded = { day, at, modelVersion: version, hotels, records: scoreDay(model, hotels, at) };
    await weights.noteMoves(trx, storyDay, recorded);
    return recorded;
  }

  // Findings are stored with the last day, so those of an interrupted attempt are worked out again.
  for (const day of daysBefore(firstUnwritten, firstUnwritten + HISTORY_DAYS)) past.hotelsOn(day);

  const days = daysBefore(0, -firstUnwritten);
  while (days.length > 0) {
    onProgress(1 - days.length / HISTORY_DAYS);
    await db.transaction().execute(async (trx) => {
      const recorded: RecordedDay[] = [];
      for (const day of days.splice(0, DAYS_PER_TRANSACTION)) recorded.push(await live(trx, day));
      await insertDays(trx, recorded);
      if (days.length === 0) await past.storeFindings(trx);
    });
  }
}

/** Invents data for a day when the demo was closed, where a real server would repeat its last levels. */
export async function inventMissedDay({ trx, calendar, day, at, hotels }: ScoringDay) {
  const wasMissed = at.getTime() === calendar.endOf(day).getTime();
  if (!wasMissed) return;

  const demo = await loadDemo(trx, calendar);
  const invented = await demoHotelsById(trx);
  const training = await findTraining(trx);
  const storyDay = demo.story.dayOn(day);
  for (const { hotelId, readings } of hotels) {
    const hotel = invented.get(hotelId);
    if (!hotel) continue;
    Object.assign(readings, inventReadings(demo, hotel, storyDay));
    const exportedOn = lastExportOf(hotel, storyDay);
    if (training && exportedOn !== undefined)
      Object.assign(readings, assessExport(training, demo.story, { hotelId, hotel, exportedOn }).readings);
  }
}
