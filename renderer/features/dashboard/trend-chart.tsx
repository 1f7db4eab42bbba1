import { Text } from '@mantine/core';
import { curveMonotoneX } from 'd3-shape';
import { memo, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { DayChart } from '#renderer/shared/charts/day-chart.tsx';
import { areaPath, linePath } from '#renderer/shared/charts/paths.ts';
import type { Plot } from '#renderer/shared/charts/plot.ts';
import { formatDate, formatDecimal } from '#renderer/shared/format.ts';
import { scaleOf, type Trend } from './trend.ts';

const LINE = 'var(--app-accent)';
const MARGIN = { top: 6, right: 6, bottom: 22, left: 30 };

export const TrendChart = memo(function TrendChart({ trend }: { trend: Trend }) {
  const { t } = useTranslation();
  const fillId = useId();
  const days = trend.points.map(({ day }) => day);
  const scores = trend.points.map(({ score }) => score);
  const isSparse = scores.filter((score) => score !== null).length < 3;
  const label = t('dashboard.chart', {
    first: formatDate(days[0]),
    last: formatDate(days.at(-1)),
    lowest: formatDecimal(trend.lowest),
    highest: formatDecimal(trend.highest),
  });

  function dotAt({ xOf, yOf }: Plot, place: number) {
    const score = scores[place];
    return score != null && <circle key={place} cx={xOf(place)} cy={yOf(score)} r={4} fill={LINE} />;
  }

  return (
    <DayChart
      label={label}
      days={days}
      {...scaleOf(trend)}
      margin={MARGIN}
      renderDay={(place) => (
        <Text fw={600} className="figures">
          {formatDecimal(scores[place])}
        </Text>
      )}
      renderDots={(plot, place) => (
        <g stroke="var(--app-surface)" strokeWidth={2}>
          {dotAt(plot, place)}
        </g>
      )}
    >
      {(plot) => (
        <>
          <linearGradient id={fillId} x1="0" y1="0" x2="0" y2="1">
            <stop offset="0" stopColor={LINE} stopOpacity={0.24} />
            <stop offset="1" stopColor={LINE} stopOpacity={0.02} />
          </linearGradient>
          <path d={areaPath(plot, scores, curveMonotoneX)} fill={`url(#${fillId})`} />
          <path
            data-curve
            d={linePath(plot, scores, curveMonotoneX)}
            fill="none"
            stroke={LINE}
            strokeWidth={2}
            // A round cap also shows a single day between two gaps.
            strokeLinecap="round"
          />
          {isSparse && days.map((_, place) => dotAt(plot, place))}
        </>
      )}
    </DayChart>
  );
});
