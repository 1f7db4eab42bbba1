import type { Incident, IncidentEdit } from '#contract/calls/threatspikelabs.ts';
import { unionOf } from '#server/api/access/hotel-rights.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import { hotelsOf } from '#server/engine/sites/delete-site.ts';
import type { Database } from '#server/platform/database/database.ts';
import { unambiguousDate } from '#server/platform/imports/dates.ts';
import { cleanText } from '#server/platform/imports/values.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { isInFuture, typeOf, wordsFor } from './incident.ts';
import { readIncident } from './lists.ts';
import { requireSite, SOURCE } from './sites.ts';
import { makeWayForEdit } from './staging.ts';
import { FIELDS } from './store.ts';

type EditNeeds = Needs<'calendar' | 'scores'> & { audit: Audit };

function auditValues({ site, category, type, date, false_positive, data }: Incident) {
  const words = type ? wordsFor(type, 'en') : category;
  return { name: `${site}: ${words}`, site, category: words, date, false_positive, data };
}

/** Notes what the source said of an incident, unless an earlier edit has. */
async function keepReported(db: Database, id: number) {
  const columns = ['site_id', 'key', ...FIELDS] as const;
  await db
    .insertInto('edited_incidents')
    .columns(columns)
    .expression(db.selectFrom('incidents').select(columns).where('id', '=', id))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Nothing is left to decide about an incident that has left its hotel's findings, however old the data is. */
async function closeWaitingDispute({ trx, now }: ScoreChange, { calendar }: EditNeeds, id: number) {
  await trx
    .updateTable('disputes')
    .set({ status: 'expired', closed_on: calendar.dayOf(now) })
    .where('source', '=', SOURCE)
    .where('finding_key', '=', String(id))
    .where('status', '=', 'waiting')
    .execute();
}

function readDate(text: string, { calendar }: EditNeeds, now: Date) {
  const date = unambiguousDate(text, calendar.timeZone);
  if (!date) throw new Refusal(400, 'import_bad_date', { column: 'date', value: text });
  if (isInFuture(date, now)) throw new Refusal(400, 'incident_in_future', { date: calendar.dayOf(date) });
  return date;
}

/** At the site that it leaves, it counts as deleted. */
async function move(db: Database, id: number, siteId: number) {
  const { key } = await db
    .selectFrom('incidents')
    .select('key')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const twin = db.selectFrom('incidents').select('id').where('site_id', '=', siteId).where('key', '=', key);
  if (await twin.executeTakeFirst()) throw new Refusal(409, 'incident_at_site_already');
  await db.updateTable('incidents').set({ site_id: siteId }).where('id', '=', id).execute();
  await keepReported(db, id);
}

export function correctIncident(services: EditNeeds, id: number, sent: IncidentEdit): Promise<Incident> {
  return services.scores.change(async (change) => {
    const { trx, now, reread } = change;
    await makeWayForEdit(trx);
    const before = await readIncident(trx, id);
    const edit = refuseConflict(before, sent);
    const from = await requireSite(trx, before.site_pid);
    const to = await requireSite(trx, edit.site_pid ?? from.id);

    await keepReported(trx, id);
    if (to.id !== from.id) await move(trx, id, to.id);
    const category = edit.category === undefined ? undefined : cleanText(edit.category);
    await trx
      .updateTable('incidents')
      .set({
        category,
        type: category === undefined ? undefined : typeOf(category),
        occurred_at: edit.date === undefined ? undefined : readDate(edit.date, services, now),
        is_false_positive: edit.false_positive ?? before.false_positive,
        data: edit.data && cleanText(edit.data),
      })
      .where('id', '=', id)
      .execute();
    if (edit.false_positive || to.property_id !== from.property_id)
      await closeWaitingDispute(change, services, id);
    await reread(SOURCE, [...new Set([from, to].flatMap(({ property_id }) => property_id ?? []))]);

    const after = await readIncident(trx, id);
    await services.audit.record(trx, {
      action: 'incident-corrected',
      hotels: unionOf(hotelsOf(from), hotelsOf(to)),
      before: auditValues(before),
      after: auditValues(after),
    });
    return after;
  });
}

export function removeIncident(services: EditNeeds, id: number): Promise<void> {
  return services.scores.change(async (change) => {
    const { trx, reread } = change;
    await makeWayForEdit(trx);
    const before = await readIncident(trx, id);
    const site = await requireSite(trx, before.site_pid);

    await keepReported(trx, id);
    await trx.deleteFrom('incidents').where('id', '=', id).execute();
    await closeWaitingDispute(change, services, id);
    await reread(SOURCE, site.property_id ? [site.property_id] : []);
    await services.audit.record(trx, {
      action: 'incident-deleted',
      hotels: hotelsOf(site),
      before: auditValues(before),
    });
  });
}
