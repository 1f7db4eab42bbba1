import type { Generated } from 'kysely';
import type { AlertFigures } from '#contract/calls/alerts.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Json } from '#server/platform/database/database.ts';
import type { NewAlert, ScoreBaseline, StaleSource } from './rules.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    alert_settings: {
      only_row: Generated<boolean>;
      drop_points: number;
      has_looked: boolean;
      has_seen_findings: boolean;
    };
    watched_scores: ScoreBaseline;
    watched_silences: StaleSource;
    watched_findings: { finding_id: number };
    alerts: { id: Generated<number>; kind: NewAlert['kind']; source: SourceId | null; raised_at: Date };
    alert_hotels: {
      alert_id: number;
      property_id: number;
      figures: Json<Partial<AlertFigures>>;
      finding_ids: number[];
      /** For a drop: the version of the weights that its `before` came from. */
      before_version: number | null;
    };
  }
}
