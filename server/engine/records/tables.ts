import type { Generated } from 'kysely';
import type { SourceCategory } from '#contract/calls/dashboard.ts';
import type { ArrivingSource, Axis, SourceId } from '#contract/catalogue/index.ts';
import type { Json } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Reading } from '#server/scoring/types.ts';
import type { Totals } from './totals.ts';

interface DailyRecordsTable extends Record<Axis, number | null> {
  property_id: number;
  day: Day;
  measured: number;
  bonus: number;
  cap: number;
  overall: number;
  coverage: number;
  provisional: boolean;
  stale_sources: SourceId[];
  not_measured: Json<SourceCategory[]>;
  rank: number;
  agents: number | null;
  model_version: number;
  written_at: Date;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    readings: { property_id: number; source: SourceId; reading: Json<Reading> };
    owed_assessments: {
      source: ArrivingSource;
      property_id: number;
      is_urgent_only: boolean;
      assessed_on: Day | null;
      has_failed: Generated<boolean>;
    };
    daily_records: DailyRecordsTable;
    unscored_days: { day: Day; property_id: number; counted: boolean };
    monthly_totals: Totals & { last_day: Day };
  }
}
