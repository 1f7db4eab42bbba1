// The demo's changes of weights: the training source was added, and later the group's assessor spoke.
import { findUser } from '#server/accounts/users/queries.ts';
import { withoutSource } from '#server/connectors/own-sources/definition.ts';
import type { RecordedDay } from '#server/engine/records/daily-records.ts';
import { withCoreWeights } from '#server/engine/weights/edits.ts';
import { currentModel, editModel, storeFirstModel } from '#server/engine/weights/models.ts';
import { moveOf } from '#server/engine/weights/moves.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import { DEMO_USERS } from './people.ts';
import { findTraining, TRAINING_REASON } from './sources/training.ts';
import { HISTORY_DAYS, type Story, type StoryDay } from './story.ts';
import { FIRST_EXPORT_ON } from './training-story.ts';

const DISKS_RAISED_ON = -130;
const DISKS_REASON = 'Our assessor asked that unencrypted disks count for more.';

const withLighterDisks = (model: ScoringModel) =>
  withCoreWeights(model, 'sentinelOne', {
    scores_weights: { scores_weight: [{ category: 'disk-encryption', compliance: 10 }] },
  });

/** Replaces the versions that setting up made, which no day has used, with those of the story. */
export const backdateWeights = (db: Database, story: Story) =>
  db.transaction().execute(async (trx) => {
    const { model } = await currentModel(trx);
    const training = await findTraining(trx);
    const former = withLighterDisks(model);
    await trx.deleteFrom('scoring_models').execute();
    const first = training ? withoutSource(former, training.source) : former;
    await storeFirstModel(trx, story.momentOn(-HISTORY_DAYS, 0), first);

    const admin = await findUser(trx, DEMO_USERS.admin.email);
    const caller = admin && { userId: admin.id, email: admin.email };
    const edit = (day: StoryDay, edited: ScoringModel, reason: string) =>
      editModel({ trx, now: story.momentOn(day, 0.3) }, () => edited, { caller, reason });
    await edit(FIRST_EXPORT_ON, former, TRAINING_REASON);
    await edit(DISKS_RAISED_ON, model, DISKS_REASON);
  });

/** Gives the weights of each day of the history, and stores what their changes did to the hotels. */
export async function weightsOfHistory(db: Database, story: Story) {
  const present = await currentModel(db);
  const versions = await db
    .selectFrom('scoring_models')
    .select(['version', 'model', 'created_at'])
    .orderBy('version', 'desc')
    .execute();
  const on = (day: StoryDay) => versions.find(({ created_at }) => story.dayAt(created_at) <= day) ?? present;
  return {
    on,
    async noteMoves(trx: Transaction, day: StoryDay, { records }: RecordedDay) {
      if (day !== DISKS_RAISED_ON) return;
      const [before, after] = [on(day - 1), on(day)];
      const moves = records.flatMap(({ hotelId, readings, bonus, cap }) =>
        moveOf(
          { property_id: hotelId, version: after.version },
          { model: before.model, readings, bonus, cap },
          { model: after.model, readings },
        ),
      );
      await insertMany(trx, 'weight_moves', moves);
    },
  };
}
