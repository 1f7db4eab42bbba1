import {
  MOST_OWN_SOURCES,
  type NewSource,
  type OwnCheck,
  type OwnSource,
  type SourceEdit,
} from '#contract/calls/own-sources.ts';
import { checkId } from '#contract/catalogue/own-sources.ts';
import { valueKey } from '#contract/wildcards.ts';
import { cancelOwed } from '#server/engine/records/owed.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import { editModel, type Authorship } from '#server/engine/weights/models.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { sourceAfter, withoutSource, withSource, type DraftCheck } from './definition.ts';
import { eraseSubjects } from './erase-subjects.ts';
import { namedSubject } from './import/sent-mapping.ts';
import { readOwnSource, readOwnSources } from './queries.ts';
import { admitResults } from './staged-results.ts';

async function requireFreeName(trx: Transaction, pid: number, name: string) {
  const sources = await readOwnSources(trx);
  if (sources.some((other) => other.pid !== pid && valueKey(other.name) === valueKey(name)))
    throw new Refusal(409, 'source_name_taken', { name });
}

async function saveCheck(trx: Transaction, sourcePid: number, check: DraftCheck): Promise<OwnCheck> {
  const { name, kind, severity, steps, counts_only } = check;
  const values = { source_id: sourcePid, name, kind, severity, steps, counts_only };
  const saving = check.pid
    ? trx.updateTable('own_checks').set(values).where('id', '=', check.pid).returning('id')
    : trx.insertInto('own_checks').values(values).returning('id');
  const { id: pid } = await saving.executeTakeFirstOrThrow();
  return { ...check, pid, id: checkId({ kind, pid }) };
}

async function deleteChecks(trx: Transaction, checks: OwnCheck[]) {
  const pids = checks.map(({ pid }) => pid);
  await trx.deleteFrom('own_results').where(isAnyOf('check_id', pids)).execute();
  await trx.updateTable('own_checks').set({ is_deleted: true }).where(isAnyOf('id', pids)).execute();
}

async function rereadEverywhere({ trx, reread }: ScoreChange, { id }: OwnSource) {
  const hotels = await trx.selectFrom('properties').select('id').execute();
  await reread(
    id,
    hotels.map((hotel) => hotel.id),
  );
}

export async function editOwnSource(
  change: ScoreChange,
  before: OwnSource,
  edit: Omit<SourceEdit, 'reason'>,
  by: Authorship,
): Promise<OwnSource> {
  const { trx } = change;
  const edited = sourceAfter(before, edit);
  const { pid, name, stale_after_days, mapping } = edited;
  await requireFreeName(trx, pid, name);
  await admitResults(trx, pid);
  await trx
    .updateTable('own_sources')
    .set({ name, stale_after_days, mapping: mapping && json(mapping) })
    .where('id', '=', pid)
    .execute();

  const checks: OwnCheck[] = [];
  for (const draft of edited.checks) checks.push(await saveCheck(trx, pid, draft));
  await deleteChecks(
    trx,
    before.checks.filter((check) => !checks.some((kept) => kept.pid === check.pid)),
  );
  for (const { counts_only, ...check } of checks) {
    const keptSubjects = before.checks.some((was) => was.pid === check.pid && !was.counts_only);
    if (!counts_only || !keptSubjects) continue;
    await eraseSubjects(trx, before.id, check);
    if (mapping && namedSubject(mapping))
      await trx.updateTable('own_sources').set({ mapping: null }).where('id', '=', pid).execute();
  }
  await editModel(change, ({ model }) => withSource(model, { ...edited, checks }), by);
  await rereadEverywhere(change, before);
  return readOwnSource(trx, pid);
}

export async function addOwnSource(
  change: ScoreChange,
  fields: Omit<NewSource, 'reason'>,
  by: Authorship = {},
): Promise<OwnSource> {
  const { trx } = change;
  if ((await readOwnSources(trx)).length >= MOST_OWN_SOURCES)
    throw new Refusal(409, 'too_many_sources', { most: MOST_OWN_SOURCES });
  const { id } = await trx
    .insertInto('own_sources')
    .values({ name: fields.name, stale_after_days: fields.stale_after_days, template: fields.template })
    .returning('id')
    .executeTakeFirstOrThrow();
  return editOwnSource(change, await readOwnSource(trx, id), fields, by);
}

/** Its names stay, and so do its findings, which close as unlinked. */
export async function removeOwnSource(change: ScoreChange, source: OwnSource, by: Authorship): Promise<void> {
  const { trx } = change;
  await admitResults(trx, source.pid);
  await deleteChecks(trx, source.checks);
  await rereadEverywhere(change, source);
  await cancelOwed(trx, source.id);
  await trx
    .updateTable('own_sources')
    .set({ is_deleted: true, mapping: null })
    .where('id', '=', source.pid)
    .execute();
  await editModel(change, ({ model }) => withoutSource(model, source), by);
}
