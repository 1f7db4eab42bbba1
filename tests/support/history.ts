import { insertDays } from '#server/engine/records/daily-records.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import { daysFrom } from '#server/platform/time/calendar.ts';
import { within } from '#server/platform/time/periods.ts';

/** Stores the same record for a hotel on each day from `first` to `last`. `overall` includes any bonus. */
export async function recordDays({ db, calendar }, hotel, [first, last = first]: string[], fields) {
  const { overall, bonus = 0, coverage = 100 } = fields;
  const record = {
    hotelId: hotel.pid,
    awareness: overall,
    compliance: overall,
    experience: overall,
    measured: overall - bonus,
    bonus,
    cap: 100,
    coverage,
    provisional: coverage < 70,
    staleSources: [],
    notMeasured: [],
    rank: hotel.is_visible === false ? 0 : 1,
    readings: {},
    ...fields,
  };
  const { version } = await currentModel(db);
  const days = daysFrom(first, last).map((day) => ({
    day,
    at: calendar.endOf(day),
    modelVersion: version,
    records: [record],
  }));
  await db
    .deleteFrom('unscored_days')
    .where('property_id', '=', hotel.pid)
    .where(within({ first, last }))
    .execute();
  await insertDays(db, days);
}
