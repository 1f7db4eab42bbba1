import { Alert, SegmentedControl, Stack, Text } from '@mantine/core';
import { IconEyeOff, IconHistoryOff } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { TREND_STEPS, type Trends } from '#contract/calls/trends.ts';
import { filtersOfBacklog } from '#contract/trend-filters.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { formatCount, formatDate } from '#renderer/shared/format.ts';
import type { TrendAddress } from './address.ts';
import { FindingsFigure } from './figures.tsx';
import { scoredPoints } from './lines.ts';
import classes from './trends.module.css';
import { workLinks } from './work-figures.tsx';
import { WorkTable } from './work-table.tsx';

/** What was fixed stands beside what was not, since fixing only the easy ones would flatter the rest. */
function Totals({ trends: { to, work }, tag }: { trends: Trends; tag?: string }) {
  const { t } = useTranslation();
  const { total, backlog } = work;
  if (!total || !backlog) return null;

  const links = workLinks(t, total, { to, tag });
  const done = (['opened', 'fixed', 'median_days_to_fix', 'on_time_share'] as const).map((key) => ({
    key,
    name: t(`trends.work.figures.${key}`),
    figure: links[key],
  }));
  const left = (['open', 'overdue'] as const).map((key) => {
    const name = t(`trends.work.backlog.${key}`, { day: formatDate(to) });
    const figure = (
      <FindingsFigure
        filters={{ ...filtersOfBacklog(to)[key], tag }}
        name={t(`trends.work.left.${key}`)}
        days={formatDate(to)}
      >
        {formatCount(backlog[key])}
      </FindingsFigure>
    );
    return { key, name, figure };
  });
  return (
    <dl className={classes.totals}>
      {[...done, ...left].map(({ key, name, figure }) => (
        <div
          key={key}
          data-kind={key}
          data-alarming={(key === 'overdue' && backlog.overdue > 0) || undefined}
        >
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Why these figures could be lower than the truth. */
function Doubts({ trends: { from, group, work } }: { trends: Trends }) {
  const { t } = useTranslation();
  const last = group.points.findLast(({ counted }) => counted > 0);
  const unwatched = last ? last.counted - last.scored : 0;
  return (
    <>
      {work.whole_from > from && (
        <Alert role="note" color="yellow" py={8} icon={<IconHistoryOff size={18} aria-hidden />}>
          {t('trends.work.partly', { day: formatDate(work.whole_from) })}
        </Alert>
      )}
      {(unwatched > 0 || scoredPoints(group).length === 0) && (
        <Alert role="note" color="yellow" py={8} icon={<IconEyeOff size={18} aria-hidden />}>
          {unwatched > 0
            ? t('trends.work.unwatched', { count: unwatched, day: formatDate(last?.day) })
            : t('trends.work.nothingWatched')}
        </Alert>
      )}
    </>
  );
}

export function WorkSection({
  trends,
  address: { query, change },
}: {
  trends: Trends;
  address: TrendAddress;
}) {
  const { t } = useTranslation();
  const { work } = trends;
  return (
    <Section
      title={t('trends.work.title')}
      description={t('trends.work.about')}
      actions={
        <SegmentedControl
          size="xs"
          aria-label={t('trends.steps.label')}
          data={TREND_STEPS.map((value) => ({ value, label: t(`trends.steps.${value}`) }))}
          value={work.step}
          onChange={(step) => change({ step })}
        />
      }
    >
      {work.total ? (
        <Stack gap="sm">
          <Doubts trends={trends} />
          <Totals trends={trends} tag={query.tag} />
          <WorkTable work={work} tag={query.tag} />
          <Text size="xs" c="dimmed">
            {t('trends.work.counting')}
          </Text>
        </Stack>
      ) : (
        <Empty
          icon={IconHistoryOff}
          title={t('trends.work.notCovered')}
          hint={t('trends.work.notCoveredHint', { day: formatDate(work.whole_from) })}
        />
      )}
    </Section>
  );
}
