import type { Warning } from '#contract/calls/attention.ts';
import type { Needs } from '#server/engine/services.ts';
import type { WarningNeeds } from '#server/engine/warnings.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Viewer } from './records.ts';

/**
 * Every module's warnings, less those about a hotel that is closed, sold or not in `services.db`. The checks ignore
 * tags, since a failed backup or a wrong clock concerns every region.
 */
export async function readWarnings(
  services: WarningNeeds & Needs<'warningChecks'>,
  { db, caller }: { db: Database; caller: Viewer },
): Promise<Warning[]> {
  const found = await Promise.all(
    services.warningChecks.map(async (check) => check({ ...services, db }, caller)),
  );
  const warnings = found.flat();
  const hotelIds = warnings.flatMap(({ hotel }) => hotel?.pid ?? []);
  if (hotelIds.length === 0) return warnings;

  const open = await services.db
    .selectFrom('properties')
    .select('id')
    .where(isAnyOf('id', hotelIds))
    .where('status', '=', 'open')
    .execute();
  return warnings.filter(({ hotel }) => !hotel || open.some(({ id }) => id === hotel.pid));
}
