import type { Generated } from 'kysely';
import type { LeaderboardSettings } from '#contract/calls/leaderboard.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    leaderboard_settings: LeaderboardSettings & { only_row: Generated<boolean> };
  }
}
