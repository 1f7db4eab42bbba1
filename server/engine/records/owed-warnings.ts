import { isShownTo } from '#server/api/access/hotel-rights.ts';
import type { WarningCheck } from '#server/engine/warnings.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';

/** Only whoever sent the data was told of the failure, and that may have been a script. */
export const warnOfFailedAssessments: WarningCheck = async ({ db }, caller) => {
  const hotels = await db
    .selectFrom('properties')
    .select(['id as pid', 'name'])
    .where('id', 'in', db.selectFrom('owed_assessments').select('property_id').where('has_failed', '=', true))
    .where(isShownTo(caller))
    .orderBy(sortKey('name'))
    .execute();
  return hotels.map((hotel) => ({ problem: describeProblem('hotel_not_assessed'), hotel }));
};
