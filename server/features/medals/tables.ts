import type { MedalKind } from '#contract/calls/leaderboard.ts';
import type { Day } from '#server/platform/time/calendar.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    judged_weeks: { sunday: Day };
    medals: { property_id: number; day: Day; medal: MedalKind; league: number | null };
  }
}
