import type { Generated } from 'kysely';
import type { AlertFigures, AlertKind } from '#contract/calls/alerts.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Json } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { ScoreBaseline, StaleSource } from './rules.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    alert_settings: { only_row: Generated<boolean>; drop_points: number; has_looked: boolean };
    watched_scores: ScoreBaseline;
    watched_silences: StaleSource;
    alerts: { id: Generated<number>; kind: AlertKind; source: SourceId | null; raised_at: Date };
    alert_hotels: { alert_id: number; property_id: number; figures: Json<AlertFigures> };
    subscriptions: { user_id: number; wants_alerts: boolean; next_report: Day | null };
  }
}
