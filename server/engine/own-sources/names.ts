import type { NamedSource } from '#contract/calls/source-names.ts';
import { checkId, ownSourceId } from '#contract/catalogue/own-sources.ts';
import { groupBy } from '#contract/group-by.ts';
import type { Database } from '#server/platform/database/database.ts';
import { translatorWith, type Translator } from '#server/platform/translation/translate.ts';

/** Oldest first, with the deleted ones. */
export async function readSourceNames(db: Database): Promise<NamedSource[]> {
  const sources = await db
    .selectFrom('own_sources')
    .select(['id', 'name', 'stale_after_days', 'is_deleted'])
    .orderBy('id')
    .execute();
  if (sources.length === 0) return [];

  const checks = await db.selectFrom('own_checks').selectAll().orderBy('id').execute();
  const checksOf = groupBy(checks, (check) => check.source_id);
  return sources.map((source) => ({
    ...source,
    id: ownSourceId(source.id),
    checks: (checksOf.get(source.id) ?? []).map(({ id: pid, kind, name, steps, is_deleted }) => ({
      id: checkId({ kind, pid }),
      name,
      steps,
      is_deleted,
    })),
  }));
}

/** A translator that can name every source and criterion that the group has, or ever had. */
export const readTranslator = async (db: Database): Promise<Translator> =>
  translatorWith(await readSourceNames(db));
