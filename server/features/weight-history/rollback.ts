import { isVendor } from '#contract/catalogue/index.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import { modelBefore } from '#server/engine/weights/history.ts';
import { currentModel, editModel, type Editor } from '#server/engine/weights/models.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { differencesBetween } from '#server/scoring/differences.ts';
import { planRollback } from '#server/scoring/rollback.ts';

export async function readRollback(db: Database, version: number) {
  const made = await db
    .selectFrom('scoring_models as made')
    .select(['model', modelBefore])
    .where('version', '=', version)
    .executeTakeFirst();
  if (!made) throw new Refusal(404, 'no_such_weight_change');

  const current = await currentModel(db);
  const change = made.before ? differencesBetween(made.before, made.model) : [];
  return { current, ...planRollback(current.model, change) };
}

/** `previewed` is the version that was current when the admin saw what would be put back. */
export async function rollBack(change: ScoreChange, by: Editor & { undoes: number }, previewed?: number) {
  const { current, model, restores } = await readRollback(change.trx, by.undoes);
  if ((previewed ?? current.version) !== current.version) throw new Refusal(409, 'rollback_outdated');
  if (restores.length === 0) throw new Refusal(409, 'nothing_to_roll_back');

  const { version } = await editModel(change, () => model, by);
  const reweighed = restores.flatMap(({ kind, source }) =>
    kind === 'criterion_weight' && isVendor(source) ? source : [],
  );
  for (const source of new Set(reweighed)) await change.reweighed(source);
  return { version, restores };
}
