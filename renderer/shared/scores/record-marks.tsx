import { useTranslation } from 'react-i18next';
import type { Metric, SourceCategory } from '#contract/calls/dashboard.ts';
import { isVendor, type SourceId } from '#contract/catalogue/index.ts';
import { formatCount, formatDateTime, formatPercent } from '../format.ts';
import { useOwnSources } from '../sources/own-sources.ts';
import { firstNames, sourceName } from '../sources/source-names.ts';
import { Mark, ProvisionalMark } from './marks.tsx';

const MOST_STALE_MARKS = 4;
const LONGEST_NAME = 26;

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

/** An admin's name can be wider than a phone. The mark's hint has it whole. */
const brief = (name: string) =>
  name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1).toWellFormed()}…` : name;

function NotMeasuredMark({ categories = [] }: { categories?: SourceCategory[] }) {
  const { t } = useTranslation();
  const names = categories.map(({ source, category }) => t(`categories.${source}.${category}`));
  const [first] = categories;
  if (!first) return null;
  return names.length > 1 ? (
    <Mark color="yellow" hint={t('notMeasured.hintSeveral', { names: firstNames(names) })}>
      {t('notMeasured.markSeveral', { checks: names.length })}
    </Mark>
  ) : (
    <Mark color="yellow" hint={t('notMeasured.hint', { source: sourceName(first.source) })}>
      {t('notMeasured.mark', { name: brief(names.join()) })}
    </Mark>
  );
}

function StaleMarks({ sources = [] }: { sources?: SourceId[] }) {
  const { t } = useTranslation();
  const own = useOwnSources({ withDeleted: true });

  function hintOf(id: SourceId) {
    const source = sourceName(id);
    if (isVendor(id)) return t('record.staleHint', { source });
    const count = own.find((each) => each.id === id)?.stale_after_days;
    return count
      ? t('record.staleDaysHint', { source, count })
      : t('record.staleNamesHint', { names: source });
  }

  if (sources.length > MOST_STALE_MARKS) {
    return (
      <Mark color="yellow" hint={t('record.staleNamesHint', { names: firstNames(sources.map(sourceName)) })}>
        {t('record.staleSeveral', { sources: sources.length })}
      </Mark>
    );
  }
  return sources.map((source) => (
    <Mark key={source} color="yellow" hint={hintOf(source)}>
      {t('record.stale', { source: brief(sourceName(source)) })}
    </Mark>
  ));
}

/** How fresh the data behind a record is. */
export function FreshnessMarks({ metric }: { metric: Metric }) {
  const { t } = useTranslation();
  const { coverage } = metric;
  return (
    <>
      <time dateTime={metric.created_at}>
        {t('record.updated', { time: formatDateTime(metric.created_at) })}
      </time>
      {coverage !== undefined && (
        <CoverageMark coverage={coverage} hint={metric.hotels && t('census.coverageHint')} />
      )}
      <StaleMarks sources={metric.stale_sources} />
      <NotMeasuredMark categories={metric.not_measured} />
    </>
  );
}
