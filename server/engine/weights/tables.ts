import type { Json } from '#server/platform/database/database.ts';
import type { ScoringModel } from '#server/scoring/types.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    scoring_models: { version: number; model: Json<ScoringModel>; created_at: Date };
  }
}
