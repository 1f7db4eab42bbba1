// The demo's one change of weights: disk encryption counted for less, until the group's assessor spoke.
import { findUser } from '#server/accounts/users/queries.ts';
import type { RecordedDay } from '#server/engine/records/daily-records.ts';
import { withCoreWeights } from '#server/engine/weights/edits.ts';
import {
  currentModel,
  editModel,
  storeFirstModel,
  type VersionedModel,
} from '#server/engine/weights/models.ts';
import { moveOf } from '#server/engine/weights/moves.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import { DEMO_USERS } from './people.ts';
import { HISTORY_DAYS, type Story, type StoryDay } from './story.ts';

const CHANGE_DAY = -130;
const REASON = 'Our assessor asked that unencrypted disks count for more.';

const formerWeights = (model: ScoringModel) =>
  withCoreWeights(model, 'sentinelOne', {
    scores_weights: { scores_weight: [{ category: 'disk-encryption', compliance: 10 }] },
  });

/** Replaces the versions that setting up made, which no day has used, with those of the story. */
export const backdateWeights = (db: Database, story: Story) =>
  db.transaction().execute(async (trx) => {
    const { model } = await currentModel(trx);
    await trx.deleteFrom('scoring_models').execute();
    await storeFirstModel(trx, story.momentOn(-HISTORY_DAYS, 0), formerWeights(model));

    const admin = await findUser(trx, DEMO_USERS.admin.email);
    const caller = admin && { userId: admin.id, email: admin.email };
    await editModel({ trx, now: story.momentOn(CHANGE_DAY, 0.3) }, () => model, { caller, reason: REASON });
  });

/** Gives the weights of each day of the history, and stores what their change did to the hotels. */
export async function weightsOfHistory(db: Database) {
  const present = await currentModel(db);
  const former = { version: 1, model: formerWeights(present.model) };
  return {
    on: (day: StoryDay): VersionedModel => (day < CHANGE_DAY ? former : present),
    async noteMoves(trx: Transaction, day: StoryDay, { records }: RecordedDay) {
      if (day !== CHANGE_DAY) return;
      const moves = records.flatMap(({ hotelId, readings, bonus, cap }) =>
        moveOf(
          { property_id: hotelId, version: present.version },
          { model: former.model, readings, bonus, cap },
          { model: present.model, readings },
        ),
      );
      await insertMany(trx, 'weight_moves', moves);
    },
  };
}
