import type { OwnCheck, OwnSource } from '#contract/calls/own-sources.ts';
import { checkId, ownSourceId } from '#contract/catalogue/own-sources.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { weightsOf } from '#server/scoring/model.ts';

/** Those that are not deleted, oldest first. */
export async function readOwnSources(db: Database, only?: number): Promise<OwnSource[]> {
  const rows = await db
    .selectFrom('own_sources')
    .selectAll()
    .where('is_deleted', '=', false)
    .$if(only !== undefined, (all) => all.where('id', '=', only ?? null))
    .orderBy('id')
    .execute();
  const { model } = await currentModel(db);
  const ids = rows.map(({ id }) => id);
  const stored = await db.selectFrom('own_checks').selectAll().where(isAnyOf('source_id', ids)).execute();
  const storedChecks = new Map(stored.map((row) => [checkId({ kind: row.kind, pid: row.id }), row]));

  return rows.map(({ id: pid, name, stale_after_days, template, mapping, last_import_at }) => {
    const id = ownSourceId(pid);
    const { scoringWeight, categories } = weightsOf(model, id);
    const checks = categories.flatMap(({ criteria, ...category }): OwnCheck[] => {
      const row = storedChecks.get(category.id);
      if (!row) return [];
      const { kind, severity, steps, counts_only } = row;
      const weight = criteria[0]?.weight ?? 0;
      return [{ ...category, pid: row.id, name: row.name, kind, weight, severity, steps, counts_only }];
    });
    return {
      pid,
      id,
      name,
      api_scoring_weight: scoringWeight,
      stale_after_days,
      template,
      checks,
      mapping,
      last_import_at: last_import_at?.toISOString() ?? null,
    };
  });
}

export async function readOwnSource(db: Database, pid: number): Promise<OwnSource> {
  const [source] = await readOwnSources(db, pid);
  if (!source) throw new Refusal(404, 'no_such_source');
  return source;
}
