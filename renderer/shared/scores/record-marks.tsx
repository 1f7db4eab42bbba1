import { useTranslation } from 'react-i18next';
import type { Metric, SourceCategory } from '#contract/calls/dashboard.ts';
import { formatCount, formatDateTime, formatPercent } from '../format.ts';
import { Mark, ProvisionalMark } from './marks.tsx';

export function CappedMark({ metric: { cap = 100 } }: { metric: Metric }) {
  const { t } = useTranslation();
  if (cap >= 100) return null;
  return (
    <Mark color="red" hint={t('record.cappedHint')}>
      {t('record.capped', { cap: formatCount(cap) })}
    </Mark>
  );
}

/** What qualifies a record's overall score. */
export function OverallMarks({ metric }: { metric: Metric }) {
  const { t } = useTranslation();
  return (
    <>
      {metric.provisional && <ProvisionalMark hint={metric.hotels && t('census.provisionalHint')} />}
      <CappedMark metric={metric} />
      {Boolean(metric.bonus) && (
        <Mark color="green" hint={t('record.bonusHint')}>
          {t('record.bonus', { bonus: formatCount(metric.bonus) })}
        </Mark>
      )}
    </>
  );
}

/** It is rounded down, so that only a full one reads 100%. */
export function CoverageMark({ coverage, hint }: { coverage: number; hint?: string }) {
  const { t } = useTranslation();
  return (
    <Mark color={coverage < 100 ? 'yellow' : 'gray'} hint={hint ?? t('record.coverageHint')}>
      {t('record.coverage', { coverage: formatPercent(Math.floor(coverage)) })}
    </Mark>
  );
}

function NotMeasuredMarks({ categories = [] }: { categories?: SourceCategory[] }) {
  const { t } = useTranslation();
  return categories.map(({ source, category }) => (
    <Mark
      key={`${source} ${category}`}
      color="yellow"
      hint={t('notMeasured.hint', { source: t(`sources.${source}`) })}
    >
      {t('notMeasured.mark', { name: t(`categories.${source}.${category}`) })}
    </Mark>
  ));
}

/** How fresh the data behind a record is. */
export function FreshnessMarks({ metric }: { metric: Metric }) {
  const { t } = useTranslation();
  const { coverage, stale_sources: staleSources = [] } = metric;
  return (
    <>
      <time dateTime={metric.created_at}>
        {t('record.updated', { time: formatDateTime(metric.created_at) })}
      </time>
      {coverage !== undefined && (
        <CoverageMark coverage={coverage} hint={metric.hotels && t('census.coverageHint')} />
      )}
      {staleSources.map((source) => (
        <Mark key={source} color="yellow" hint={t('record.staleHint')}>
          {t('record.stale', { source: t(`sources.${source}`) })}
        </Mark>
      ))}
      <NotMeasuredMarks categories={metric.not_measured} />
    </>
  );
}
