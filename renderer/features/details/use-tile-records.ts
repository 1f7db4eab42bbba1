import { listHotelMetrics } from '#contract/calls/dashboard.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { type Month, thisMonth } from '#renderer/shared/months.ts';
import { isInMonth } from '#renderer/shared/scores/records.ts';

/** A month's last records, newest first. For this month they are the latest ones, even before its first is written. */
export function useTileRecords(pid: number, chosen: Month) {
  const { year, month } = thisMonth();
  const isCurrent = chosen.year === year && chosen.month === month;
  const lastTwo = isCurrent ? { days: 2 } : { days: 2, ...chosen };
  const query = useCall(listHotelMetrics, {
    params: { pid },
    query: useFeature('month-filter') ? lastTwo : undefined,
  });
  const metrics = query.data?.metrics.filter((metric) => isCurrent || isInMonth(metric, chosen)) ?? [];
  return { query, metrics, isCurrent };
}
