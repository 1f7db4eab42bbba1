import { sql } from 'kysely';
import { sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { advisoryLock, json } from '#server/platform/database/sql.ts';
import { addedCriteria, withCatalogueAdditions } from '#server/scoring/additions.ts';
import { currentModel, editModel } from './models.ts';

async function markUnmeasured(trx: Transaction, source: SourceId, criteria: string[]) {
  const all = sql`coalesce(reading -> 'unmeasured', '[]') || ${json(criteria)}`;
  await trx
    .updateTable('readings')
    .set({ reading: sql`jsonb_set(reading, '{unmeasured}', ${all})` })
    .where('source', '=', source)
    .execute();
}

/**
 * Stores the catalogue's additions as a new model version; past days keep theirs. Stored readings predate the new
 * criteria, so these are marked unmeasured. No score moves, so no record is rewritten.
 */
export async function upgradeModel(db: Database, now: Date): Promise<void> {
  await db.transaction().execute(async (trx) => {
    await advisoryLock(trx, 'scores');
    const { model: before } = await currentModel(trx);
    const { model: after } = await editModel(
      { trx, now },
      ({ model }) => withCatalogueAdditions(model),
      'update',
    );
    for (const source of sourcesIn(before)) {
      const added = addedCriteria(before, after, source);
      if (added.length > 0) await markUnmeasured(trx, source, added);
    }
  });
}
