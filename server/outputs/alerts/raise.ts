import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { Needs } from '#server/engine/services.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany, advisoryLock } from '#server/platform/database/sql.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { enqueue } from './outbox.ts';
import { judgeScores, judgeSilences, type Event, type Sighting } from './rules.ts';
import { readAlertSettings, saveAlertSettings } from './settings.ts';
import { readAlertSubscribers } from './subscriptions.ts';

export const ALERTS_JOB = 'raise-alerts';

const KEEP_MS = 30 * DAY_MS;

/** Only the newest day is looked at, so days that were filled in after downtime raise nothing of their own. */
const readSightings = (db: Database): Promise<Sighting[]> =>
  db
    .selectFrom('daily_records as record')
    .select(['property_id as hotelId', 'day', 'overall', 'cap'])
    .select(
      sql<Sighting['arrivals']>`(
        select coalesce(jsonb_object_agg(source, reading ->> 'arrivedAt'), '{}')
        from readings where readings.property_id = record.property_id
      )`.as('arrivals'),
    )
    .where('day', '=', sql<string>`(select max(day) from daily_records)`)
    .orderBy('property_id')
    .execute();

async function storeAlert(trx: Transaction, { kind, source, hotels }: Event, now: Date) {
  const { id } = await trx
    .insertInto('alerts')
    .values({ kind, source, raised_at: now })
    .returning('id')
    .executeTakeFirstOrThrow();
  const rows = hotels.map(({ hotelId, figures }) => ({ alert_id: id, property_id: hotelId, figures }));
  await insertMany(trx, 'alert_hotels', rows);
  return id;
}

/** Compares the hotels with how they were last seen, and remembers them as they are. */
async function look(trx: Transaction, now: Date): Promise<Event[]> {
  const { drop_points, has_looked } = await readAlertSettings(trx);
  const hotels = await readSightings(trx);
  const lastScores = await trx.selectFrom('watched_scores').selectAll().orderBy('property_id').execute();
  const scores = judgeScores(hotels, lastScores, drop_points);
  const silences = judgeSilences(hotels, await trx.selectFrom('watched_silences').selectAll().execute(), now);

  if (!isDeepStrictEqual(scores.watched, lastScores)) {
    await trx.deleteFrom('watched_scores').execute();
    await insertMany(trx, 'watched_scores', scores.watched);
  }
  await trx.deleteFrom('watched_silences').execute();
  const watchedSilences = silences.watched.map((one) => ({ ...one, is_told: one.is_told || !has_looked }));
  await insertMany(trx, 'watched_silences', watchedSilences);

  if (has_looked) return [...scores.events, ...silences.events];
  await saveAlertSettings(trx, { has_looked: true });
  return [];
}

/** What was seen, the alerts and their mails are stored together, so none is lost or raised twice. */
export const raiseAlerts = ({
  db,
  clock,
  calendar,
  mailer,
}: Needs<'db' | 'clock' | 'calendar' | 'mailer'>): Promise<void> =>
  db.transaction().execute(async (trx) => {
    // No hotel is rescored or deleted meanwhile, and alerts become visible in the order of their ids.
    await advisoryLock(trx, 'scores');
    const now = clock.now();
    for (const event of await look(trx, now)) {
      const alertId = await storeAlert(trx, event, now);
      const userIds = mailer ? await readAlertSubscribers({ db: trx, clock, calendar }) : [];
      await enqueue(
        trx,
        now,
        userIds.map((userId) => ({ user_id: userId, alert_id: alertId })),
      );
    }
    await trx
      .deleteFrom('alerts')
      .where('raised_at', '<', new Date(now.getTime() - KEEP_MS))
      .execute();
  });
