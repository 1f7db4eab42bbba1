import { isDeepStrictEqual } from 'node:util';
import type { QueryOf } from '#contract/call.ts';
import type { importOwnResults, Mapping, OwnImportResult } from '#contract/calls/own-imports.ts';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { Overtaken, retryIfOvertaken } from '#server/engine/overtaken.ts';
import type { Intake } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import { readAsOf } from '#server/platform/imports/as-of.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { readOwnSource } from '../queries.ts';
import { countAccepted, withStaged } from '../staged-results.ts';
import { answerOf } from './answer.ts';
import { isStaleAt, planImport, type HotelPlan, type Timing } from './plan.ts';
import { previewImport } from './preview.ts';
import { readResultsFile, type ResultsFile } from './read-file.ts';
import { readSentMapping } from './sent-mapping.ts';
import { readHotels, readStates, readVersion } from './store.ts';

type Services = Needs<'db' | 'clock' | 'calendar' | 'scores'> & { audit: Audit };
type Query = QueryOf<typeof importOwnResults>;

/** A day with no time stands for the whole of it, so such a file may follow another of that day. */
function timingOf({ as_of }: Query, calendar: Calendar, now: Date): Timing {
  const asOf = readAsOf(as_of, calendar.timeZone, now);
  const day = calendar.dayOf(asOf);
  const startsDay = calendar.dayOf(new Date(asOf.getTime() - 1)) !== day;
  return { now, asOf, madeBy: startsDay ? calendar.endOf(day) : asOf };
}

const hotelsIn = (file: ResultsFile) => [...new Set(file.tallies.map(({ hotelId }) => hotelId))];

async function plan(db: Database, source: OwnSource, file: ResultsFile, timing: Timing) {
  const plans = await planImport(source, await readStates(db, source, hotelsIn(file)), file, timing);
  return {
    changes: plans.filter(({ written }) => written.size > 0),
    answer: answerOf(file, plans, isStaleAt(timing.now, timing.asOf, source)),
  };
}

/** The file is read before the lock is taken, and a check may meanwhile have begun to keep counts only. */
async function rereadSource(trx: Transaction, read: OwnSource) {
  const source = await readOwnSource(trx, read.pid);
  if (!isDeepStrictEqual(source.checks, read.checks)) throw new Refusal(409, 'own_checks_changed');
  return source;
}

async function apply({ trx, now, reread }: Intake, source: OwnSource, changes: HotelPlan[]) {
  if (changes.length === 0) return;
  await trx.updateTable('own_sources').set({ last_import_at: now }).where('id', '=', source.pid).execute();
  await reread(
    source.id,
    changes.map(({ hotel }) => hotel.pid),
  );
}

/** Its names and values are the file's content, so the audit log keeps only its columns. */
const audited = (mapping: Mapping) => ({
  columns: Object.entries(mapping).flatMap(([field, heading]) =>
    typeof heading === 'string' ? `${field}: ${heading}` : [],
  ),
  checks: mapping.checks.length,
  hotels: mapping.hotels.length,
});

async function saveMapping(trx: Transaction, audit: Audit, source: OwnSource, mapping: Mapping) {
  if (isDeepStrictEqual(mapping, source.mapping)) return;
  await trx
    .updateTable('own_sources')
    .set({ mapping: json(mapping) })
    .where('id', '=', source.pid)
    .execute();
  await audit.record(trx, { action: 'own-mapping-saved', subject: source.name, after: audited(mapping) });
}

interface Upload {
  source: OwnSource;
  file: ResultsFile;
  mapping: Mapping | undefined;
}

async function importOnce(
  { db, scores, audit }: Services,
  { source, file, mapping }: Upload,
  timing: Timing,
) {
  const covered = hotelsIn(file);
  const followsAnother = async (from: Database) => (await countAccepted(from, source.pid, covered)).size > 0;
  if (await followsAnother(db)) await scores.update();
  const version = await readVersion(db, source, covered);
  const { changes, answer } = await plan(db, source, file, timing);

  const take = (acceptStaged: (trx: Transaction) => Promise<number>) =>
    scores.takeIn(async (intake) => {
      const { trx } = intake;
      const present = await rereadSource(trx, source);
      const isCurrent = !(await followsAnother(trx)) && (await readVersion(trx, source, covered)) === version;
      if (!isCurrent || (await acceptStaged(trx)) < changes.length) throw new Overtaken();
      await apply(intake, present, changes);
      if (mapping && !file.isAllRejected) await saveMapping(trx, audit, present, mapping);

      const { hotels, opened, closed } = answer;
      const after = { ...importCounts(answer), hotels, opened, closed };
      await audit.record(trx, { action: 'own-results-imported', subject: present.name, after });
      return answer;
    });
  return withStaged(db, { sourcePid: source.pid, ...timing }, changes, take);
}

/** `body` is the file, after the mapping if the query announces one. */
export async function importResults(
  services: Services,
  pid: number,
  body: Buffer,
  query: Query,
): Promise<OwnImportResult> {
  const { db, clock, calendar } = services;
  const { mapping_bytes: start = 0 } = query;
  const source = await readOwnSource(db, pid);
  const hotels = await readHotels(db);
  const mapping = start > 0 ? readSentMapping(body.subarray(0, start), source.checks, hotels) : undefined;
  const file = await readResultsFile(body.subarray(start), { ...query, source, hotels, mapping });

  if (query.dry_run) {
    const timing = timingOf(query, calendar, clock.now());
    const { changes, answer } = await plan(db, source, file, timing);
    return { ...answer, preview: await previewImport(services, source, changes, timing.asOf) };
  }

  return retryIfOvertaken(() =>
    importOnce(services, { source, file, mapping }, timingOf(query, calendar, clock.now())),
  );
}
