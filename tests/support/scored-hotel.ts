import type { ApiClient } from './api-client.ts';
import { EXAMPLE_SITE } from './sentinelone.ts';

/** Syncs a SentinelOne console, and links its example site to a new hotel. */
export async function addScoredHotel(admin: ApiClient, sentinelOne: { settings: object }, code: string) {
  const hotel = await admin.createHotel(code);
  await admin.patch('/api/sentinelone/configuration/general', sentinelOne.settings);
  await admin.sync('sentinelone');
  await admin.link('sentinelOne', EXAMPLE_SITE, hotel.name);
  return hotel;
}

/** A hotel's overall scores, newest day first. */
export async function overallScores(client: ApiClient, hotel: { pid: number }): Promise<number[]> {
  const { metrics } = await client.get(`/dashboard/${hotel.pid}`);
  return metrics.map((metric) => metric.metric_overall_score);
}
