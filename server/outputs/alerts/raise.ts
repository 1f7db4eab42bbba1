import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { arrivalsAt } from '#server/engine/coverage/arrivals.ts';
import { outlineOf } from '#server/engine/daily-inputs/store.ts';
import { rescored } from '#server/engine/records/events.ts';
import { isMidArrival } from '#server/engine/records/owed.ts';
import type { Needs } from '#server/engine/services.ts';
import { editsAfter } from '#server/engine/weights/moves.ts';
import { publishSignals, type SignalNeeds } from '#server/outputs/signals/publish-signals.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany, advisoryLock } from '#server/platform/database/sql.ts';
import { trustedNow } from '#server/platform/database/trusted-time.ts';
import type { EventHandler } from '#server/platform/events/event.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { alertRaised } from './events.ts';
import {
  detectScoreAlerts,
  detectStaleAlerts,
  withUrgentAlert,
  type HotelState,
  type NewAlert,
} from './rules.ts';
import { readAlertSettings, saveAlertSettings } from './settings.ts';
import { takeNewlyUrgent } from './urgent.ts';

/** Detects and mails alerts on request, for a change that rescores nothing, such as a new threshold. */
export const ALERTS_JOB = 'raise-alerts';

const KEEP_MS = 30 * DAY_MS;

/** One detection covers every rescoring before it, so take many at once. */
const RESCORINGS_PER_DETECTION = 1000;

type RaiseNeeds = Needs<'db' | 'clock' | 'events'> & SignalNeeds;

const editsSinceBaseline = sql<HotelState['edits']>`jsonb_build_object(
  'overall', ${editsAfter('last.property_id', 'last.version')},
  'peak', ${editsAfter('last.property_id', 'last.peak_version')},
  'sources', ${editsAfter('last.property_id', 'last.version', sql`sources_gained`)}
)`;

/** Only the newest day is read, so days that were filled in after downtime raise nothing of their own. */
const readHotelStates = (db: Database): Promise<HotelState[]> =>
  db
    .selectFrom('daily_records as record')
    .innerJoin('properties', 'id', 'record.property_id')
    .leftJoin('watched_scores as last', 'last.property_id', 'id')
    .select(['id as hotelId', 'record.day', 'record.overall', 'record.cap', 'model_version as version'])
    .select([sql<boolean>`status = 'open'`.as('isOpen'), editsSinceBaseline.as('edits')])
    .select(arrivalsAt('record.property_id').as('arrivals'))
    .select(sql<number>`(select count(*) from jsonb_object_keys(${outlineOf('record')}))`.as('sourceCount'))
    .where('record.day', '=', sql<string>`(select max(day) from daily_records)`)
    .where('status', '!=', 'sold')
    .orderBy('id')
    .execute();

async function storeAlert(trx: Transaction, { kind, source, hotels }: NewAlert, now: Date) {
  const { id } = await trx
    .insertInto('alerts')
    .values({ kind, source, raised_at: now })
    .returning('id')
    .executeTakeFirstOrThrow();
  const rows = hotels.map(({ hotelId, figures, findingIds = [], beforeVersion = null }) => ({
    alert_id: id,
    property_id: hotelId,
    figures,
    finding_ids: findingIds,
    before_version: beforeVersion,
  }));
  await insertMany(trx, 'alert_hotels', rows);
  return id;
}

/** Compares the hotels with their state at the last detection, and stores their state for the next. */
async function detectAlerts(trx: Transaction, now: Date): Promise<NewAlert[]> {
  const { drop_points, has_looked: hasBaseline, has_seen_findings } = await readAlertSettings(trx);
  const hotels = await readHotelStates(trx);
  const baselines = await trx.selectFrom('watched_scores').selectAll().orderBy('property_id').execute();
  const knownStale = await trx.selectFrom('watched_silences').selectAll().execute();
  const scores = detectScoreAlerts(hotels, baselines, drop_points);
  const sources = detectStaleAlerts(hotels, knownStale, now);

  if (!isDeepStrictEqual(scores.baselines, baselines)) {
    await trx.deleteFrom('watched_scores').execute();
    await insertMany(trx, 'watched_scores', scores.baselines);
  }
  const stale = sources.stale.map((row) => ({ ...row, is_told: row.is_told || !hasBaseline }));
  if (!isDeepStrictEqual(stale, knownStale)) {
    await trx.deleteFrom('watched_silences').execute();
    await insertMany(trx, 'watched_silences', stale);
  }

  const urgent = await takeNewlyUrgent(trx);

  if (!hasBaseline || !has_seen_findings)
    await saveAlertSettings(trx, { has_looked: true, has_seen_findings: true });
  if (!hasBaseline) return [];
  return withUrgentAlert([...scores.alerts, ...sources.alerts], has_seen_findings ? urgent : []);
}

/** The baselines, the alerts and their events are stored together, so no alert is lost or raised twice. */
export const raiseAlerts = (services: RaiseNeeds): Promise<void> =>
  services.db.transaction().execute(async (trx) => {
    const { clock, events } = services;
    // No hotel is rescored or deleted meanwhile, and alerts become visible in the order of their ids.
    await advisoryLock(trx, 'scores');
    // Its last step rescores, so the whole of it is seen then.
    if (await isMidArrival(trx)) return;
    const now = clock.now();
    const alerts = await detectAlerts(trx, now);
    for (const alert of alerts) {
      await events.emit(trx, alertRaised, { alertId: await storeAlert(trx, alert, now) });
    }
    await publishSignals(services, trx, alerts, now);
    const oldestKept = new Date((await trustedNow({ db: trx, clock })).getTime() - KEEP_MS);
    await trx.deleteFrom('alerts').where('raised_at', '<', oldestKept).execute();
  });

export const alertDetection = (services: RaiseNeeds): EventHandler => ({
  name: 'detect-alerts',
  event: rescored,
  batchSize: RESCORINGS_PER_DETECTION,
  handle: () => raiseAlerts(services),
});
