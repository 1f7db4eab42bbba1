import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import type { WorkFigures } from '#contract/calls/trends.ts';
import { filtersOfWork } from '#contract/trend-filters.ts';
import { DASH, formatCount, formatPercent } from '#renderer/shared/format.ts';
import { FindingsFigure } from './figures.tsx';
import { wordDays } from './words.ts';

function wordMedian(t: TFunction, days: number) {
  return days < 1 ? t('trends.work.underADay') : t('trends.work.daysToFix', { count: days });
}

/** One late fix among hundreds must not read as 100%. */
const wordShare = (share: number) => formatPercent(share < 1 ? Math.min(99, share * 100) : 100);

/** A stretch's figures, each as a link to its findings. */
export function workLinks(t: TFunction, figures: WorkFigures, { to, tag }: { to: string; tag?: string }) {
  const filters = filtersOfWork(figures.from, to);
  const { median_days_to_fix: median, on_time_share: share } = figures;
  const link = (name: string, rows: keyof typeof filters, value = formatCount(figures[rows])): ReactNode => (
    <FindingsFigure filters={{ ...filters[rows], tag }} name={name} days={wordDays(t, figures.from, to)}>
      {value}
    </FindingsFigure>
  );
  return {
    opened: link(t('trends.work.figures.opened'), 'opened'),
    fixed: link(t('trends.work.figures.fixed'), 'fixed'),
    median_days_to_fix:
      median === null
        ? DASH
        : link(t('trends.work.figures.median_days_to_fix'), 'fixed', wordMedian(t, median)),
    on_time_share:
      share === null ? DASH : link(t('trends.work.figures.on_time_share'), 'fixed_on_time', wordShare(share)),
    fixed_on_time: link(t('trends.work.figures.fixed_on_time'), 'fixed_on_time'),
    fixed_late: link(t('trends.work.figures.fixed_late'), 'fixed_late'),
    events: link(t('trends.work.figures.events'), 'events'),
  };
}
