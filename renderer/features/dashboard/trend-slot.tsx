import { Center } from '@mantine/core';
import { lazy, Suspense, useDeferredValue } from 'react';
import { useTranslation } from 'react-i18next';
import type { Trend } from './trend.ts';

/** Recharts is too large for the first screen. */
export const loadTrendChart = () => import('./trend-chart.tsx');

const TrendChart = lazy(loadTrendChart);

/** A score's chart, drawn in the frame after the score. */
export function TrendSlot({ trend }: { trend: Trend | null }) {
  const { t } = useTranslation();
  // A deferred render also waits for the chart's code without React's 300 ms pause.
  const drawn = useDeferredValue(trend, null);
  if (!trend) {
    return (
      <Center c="dimmed" fz="sm" ta="center">
        {t('dashboard.notMeasured')}
      </Center>
    );
  }
  return <Suspense>{drawn && <TrendChart trend={drawn} />}</Suspense>;
}
