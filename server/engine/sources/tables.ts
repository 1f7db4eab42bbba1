import type { Generated } from 'kysely';
import type { SyncProgress } from '#contract/calls/vendor.ts';
import type { BuiltInSource } from '#contract/catalogue/index.ts';
import type { Problem } from '#contract/problem.ts';
import type { JsonWithDefault } from '#server/platform/database/database.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    sources: {
      source: BuiltInSource;
      settings: JsonWithDefault<Record<string, string>>;
      sealed_secrets: JsonWithDefault<Record<string, string>>;
      display_text: Generated<string>;
      generation: Generated<number>;
      started_generation: Generated<number>;
      memory: JsonWithDefault<Record<string, string>>;
      progress: JsonWithDefault<SyncProgress | null>;
      next_sync_at: Date | null;
      is_paused: Generated<boolean>;
      last_success_at: Date | null;
      last_error_at: Date | null;
      last_problem: JsonWithDefault<Problem | null>;
      warnings: JsonWithDefault<Problem[]>;
      warning_count: Generated<number>;
    };
  }
}
