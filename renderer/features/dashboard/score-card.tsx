import { Center, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Metric } from '#contract/calls/dashboard.ts';
import { shortDate } from '#renderer/shared/charts/day-labels.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Change } from '#renderer/shared/scores/change.tsx';
import { OverallMarks } from '#renderer/shared/scores/record-marks.tsx';
import { changeOf, dayOf, type ScoreKind, scoreOf } from '#renderer/shared/scores/records.ts';
import { ScoreBar } from '#renderer/shared/scores/score-bar.tsx';
import { Score } from '#renderer/shared/scores/score.tsx';
import classes from './score-card.module.css';
import { ScoreRing } from './score-ring.tsx';
import { trendOf } from './trend.ts';
import { TrendChart } from './trend-chart.tsx';

interface Props {
  kind: ScoreKind;
  /** Newest first. */
  metrics: Metric[];
  actions?: ReactNode;
}

function LabelledChange({ value, label }: { value: number | null; label: string }) {
  if (value === null) return null;
  return (
    <div>
      <Change value={value} size="md" />
      <Text size="xs" c="dimmed">
        {label}
      </Text>
    </div>
  );
}

function DailyChange({ kind, metrics }: Props) {
  const { t } = useTranslation();
  return <LabelledChange value={changeOf(metrics, kind)} label={t('dashboard.sinceLastDay')} />;
}

function AxisHeadline({ kind, metrics }: Props) {
  const score = scoreOf(metrics[0], kind);
  return (
    <>
      <Group justify="space-between" align="flex-end" gap="xs" wrap="nowrap" ta="end">
        <div className={classes.score}>
          <Score value={score} />
        </div>
        <DailyChange kind={kind} metrics={metrics} />
      </Group>
      <ScoreBar value={score} />
    </>
  );
}

function OverallHeadline({ metrics }: Pick<Props, 'metrics'>) {
  const { t } = useTranslation();
  const [latest] = metrics;
  const oldest = metrics.slice(2).at(-1);
  return (
    <Group justify="space-between" gap={8} wrap="nowrap">
      <ScoreRing value={scoreOf(latest, 'overall')} isProvisional={latest?.provisional} />
      <Stack gap={6} align="flex-end" ta="end" miw={0}>
        <DailyChange kind="overall" metrics={metrics} />
        {latest && oldest && (
          <div className={classes.longChange}>
            <LabelledChange
              value={changeOf([latest, oldest], 'overall')}
              label={t('dashboard.since', { day: shortDate(dayOf(oldest)) })}
            />
          </div>
        )}
        {latest && <OverallMarks metric={latest} />}
      </Stack>
    </Group>
  );
}

export function ScoreCard({ kind, metrics, actions }: Props) {
  const { t } = useTranslation();
  const trend = useMemo(() => trendOf(metrics, kind), [metrics, kind]);
  return (
    <Section title={t(`axes.${kind}`)} actions={actions} mod={{ kind }}>
      <Text size="xs" c="dimmed" mt={-10} mb={8}>
        {t(`dashboard.about.${kind}`)}
      </Text>
      <div className={classes.headline}>
        {kind === 'overall' ? (
          <OverallHeadline metrics={metrics} />
        ) : (
          <AxisHeadline kind={kind} metrics={metrics} />
        )}
      </div>
      <div className={classes.chart}>
        {trend ? (
          <TrendChart trend={trend} />
        ) : (
          <Center c="dimmed" fz="sm" ta="center">
            {t('dashboard.notMeasured')}
          </Center>
        )}
      </div>
    </Section>
  );
}
