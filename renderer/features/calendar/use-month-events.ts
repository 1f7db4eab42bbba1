import { useQuery } from '@tanstack/react-query';
import { listGroupMetrics, listHotelMetrics } from '#contract/calls/dashboard.ts';
import { listMedals } from '#contract/calls/leaderboard.ts';
import { listQuestCompletions } from '#contract/calls/quests.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useMeta } from '#renderer/shared/api/meta.ts';
import type { Month } from '#renderer/shared/months.ts';
import { isInMonth } from '#renderer/shared/scores/records.ts';
import { medalsOnRecords, type MonthEvents } from './month-days.ts';

async function loadEvents(pid: number | undefined, month: Month, features: string[]): Promise<MonthEvents> {
  const query = features.includes('month-filter') ? month : undefined;
  const [records, awards, quests] = await Promise.all([
    pid === undefined
      ? send(listGroupMetrics, { query })
      : send(listHotelMetrics, { params: { pid }, query }),
    pid === undefined && features.includes('medals') ? send(listMedals, { query: month }) : null,
    features.includes('quest-progress')
      ? send(listQuestCompletions, { query: { ...month, propertyPid: pid } })
      : null,
  ]);
  const metrics = records.metrics.filter((metric) => isInMonth(metric, month));
  return {
    metrics,
    medals: awards?.medals ?? medalsOnRecords(metrics),
    completions: quests?.completions ?? [],
  };
}

/** What happened in a month at one hotel or, without a pid, at all of the user's. */
export function useMonthEvents(pid: number | undefined, month: Month) {
  const { features } = useMeta();
  return useQuery({
    queryKey: ['call', 'calendar', pid, month],
    queryFn: () => loadEvents(pid, month, features),
  });
}
