import { sql, type Expression } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listWeightChanges, WeightChange } from '#contract/calls/weight-history.ts';
import { modelBefore, toNote, weightNotes } from '#server/engine/weights/history.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import { hasFallen, hasRisen } from '#server/engine/weights/moves.ts';
import type { Database } from '#server/platform/database/database.ts';
import { page } from '#server/platform/database/paging.ts';
import { paced } from '#server/platform/time/paced.ts';
import { differencesBetween } from '#server/scoring/differences.ts';
import { planRollback } from '#server/scoring/rollback.ts';

const hotelsThat = (moved: Expression<boolean>) =>
  sql<number>`(select count(*) from weight_moves where weight_moves.version = made.version and ${moved})`;

export async function readHistory(db: Database, request: QueryOf<typeof listWeightChanges>) {
  const versions = weightNotes(db)
    .select(['model', modelBefore])
    .select([hotelsThat(hasFallen()).as('fell'), hotelsThat(hasRisen).as('rose')]);
  const { rows, total } = await page(versions, request, {
    search: ['reason', 'user_directory.name'],
    sorts: { version: 'made.version' },
    defaultSort: '-version',
    tieBreak: [],
  });
  const { model: current } = await currentModel(db);

  const changes: WeightChange[] = [];
  for await (const { before, model, ...row } of paced(rows)) {
    const differences = before ? differencesBetween(before, model) : [];
    const can_roll_back = planRollback(current, differences).restores.length > 0;
    changes.push({ ...toNote(row), differences, can_roll_back });
  }
  return { changes, total };
}
