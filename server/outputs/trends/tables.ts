export interface TrendSettings {
  target: number | null;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    trend_settings: TrendSettings;
  }
}
