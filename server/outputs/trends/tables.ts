import type { Generated } from 'kysely';
import type { TrendSettings } from '#contract/calls/trends.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    trend_settings: TrendSettings & { only_row: Generated<boolean> };
  }
}
