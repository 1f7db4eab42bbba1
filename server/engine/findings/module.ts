import {
  getFindingSettings,
  updateFindingSettings,
  type FindingSettings,
} from '#contract/calls/finding-settings.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Database } from '#server/platform/database/database.ts';
import { changeDueDays } from './due-days.ts';
import { readLedgerSettings } from './settings.ts';

async function readSettings(db: Database): Promise<FindingSettings> {
  const { urgent, high, medium, low } = (await readLedgerSettings(db)).dueDays;
  return { urgent_days: urgent, high_days: high, medium_days: medium, low_days: low };
}

export default defineModule({
  routes: ({ scores, calendar }) => [
    route(getFindingSettings, ({ db }) => readSettings(db)),
    route(updateFindingSettings, ({ body, audit }) =>
      scores.change(async ({ trx, now }) => {
        const before = await readSettings(trx);
        const after = { ...before, ...refuseConflict(before, body) };
        const { urgent_days: urgent, high_days: high, medium_days: medium, low_days: low } = after;
        await changeDueDays({ trx, at: now, calendar }, { urgent, high, medium, low });
        await audit.record(trx, { action: 'due-days-changed', before, after });
        return after;
      }),
    ),
  ],
});
