import type { Origin } from '#contract/calls/weight-history.ts';
import type { Json } from '#server/platform/database/database.ts';
import type { ScoringModel } from '#server/scoring/types.ts';

interface ScoringModelsTable {
  version: number;
  model: Json<ScoringModel>;
  created_at: Date;
  origin: Origin;
  author_id: number | null;
  author_email: string | null;
  reason: string | null;
  undoes: number | null;
}

export interface WeightMove {
  property_id: number;
  version: number;
  points: number;
  uncapped_points: number;
  sources_gained: number;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    scoring_models: ScoringModelsTable;
    weight_moves: WeightMove;
  }
}
