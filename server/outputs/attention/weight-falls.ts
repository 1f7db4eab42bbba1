import { sql } from 'kysely';
import type { WeightFall } from '#contract/calls/attention.ts';
import { toNote, weightNotes } from '#server/engine/weights/history.ts';
import { hasFallen, pointsInRecord } from '#server/engine/weights/moves.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { weekAgo } from './drops.ts';
import { openRecords, type AttentionNeeds, type Viewer } from './records.ts';

/** The week's edits of weights that lowered any of the viewer's hotels, newest first. */
export async function readWeightFalls(services: AttentionNeeds, viewer: Viewer): Promise<WeightFall[]> {
  const falls = openRecords(services, viewer)
    .innerJoin('weight_moves', 'weight_moves.property_id', 'record.property_id')
    .select('version')
    .select(
      sql<WeightFall['hotels']>`jsonb_agg(
        jsonb_build_object('pid', id, 'name', name, 'points', ${pointsInRecord})
        order by ${pointsInRecord}, ${sortKey('name')}
      )`.as('hotels'),
    )
    .where(hasFallen(pointsInRecord))
    .where('version', 'in', (query) =>
      query.selectFrom('scoring_models').select('version').where('created_at', '>=', weekAgo(services)),
    )
    .groupBy('version');
  const rows = await weightNotes(services.db)
    .innerJoin(falls.as('falls'), 'falls.version', 'made.version')
    .select('hotels')
    .select(
      sql<boolean>`exists (select from scoring_models where undoes = made.version)`.as('was_rolled_back'),
    )
    .orderBy('made.version', 'desc')
    .execute();
  return rows.map(toNote);
}
