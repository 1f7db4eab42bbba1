import { isDeepStrictEqual } from 'node:util';
import type { Caller } from '#server/api/access/caller.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Database } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import type { ScoringModel } from '#server/scoring/types.ts';

export interface VersionedModel {
  version: number;
  model: ScoringModel;
}

export interface Editor {
  caller?: Pick<Caller, 'userId' | 'email'>;
  reason?: string | null;
  /** For a rollback: the version whose change it undoes. */
  undoes?: number;
}

/** Who makes a version and why. `update` is the product itself. */
export type Authorship = Editor | 'update';

function columnsOf(by: Authorship) {
  if (by === 'update') return { origin: by };
  const { caller, reason, undoes } = by;
  const origin = undoes === undefined ? 'edit' : 'rollback';
  return {
    origin,
    author_id: caller?.userId,
    author_email: caller?.email,
    reason: reason || null,
    undoes,
  } as const;
}

export async function storeFirstModel(db: Database, now: Date, model = defaultModel()): Promise<void> {
  await db
    .insertInto('scoring_models')
    .values({ version: 1, model: json(model), created_at: now, origin: 'installation' })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const models = (db: Database) => db.selectFrom('scoring_models').select(['version', 'model']);

export const currentModel = (db: Database): Promise<VersionedModel> =>
  models(db).orderBy('version', 'desc').limit(1).executeTakeFirstOrThrow();

export const modelOfVersion = async (db: Database, version: number): Promise<ScoringModel> =>
  (await models(db).where('version', '=', version).executeTakeFirstOrThrow()).model;

/** Stores what `edit` makes of the current model as the next version, unless it changes nothing. */
export async function editModel(
  { trx, now }: Pick<ScoreChange, 'trx' | 'now'>,
  edit: (current: VersionedModel) => ScoringModel,
  by: Authorship,
): Promise<VersionedModel> {
  const current = await currentModel(trx);
  const model = edit(current);
  if (isDeepStrictEqual(model, current.model)) return current;

  const version = current.version + 1;
  await trx
    .insertInto('scoring_models')
    .values({ version, model: json(model), created_at: now, ...columnsOf(by) })
    .execute();
  return { version, model };
}
