import { Group, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { BurnDownDay, Campaign, Tally } from '#contract/calls/campaigns.ts';
import { DayChart } from '#renderer/shared/charts/day-chart.tsx';
import { linePath } from '#renderer/shared/charts/paths.ts';
import type { Plot } from '#renderer/shared/charts/plot.ts';
import { formatCount, formatDate } from '#renderer/shared/format.ts';
import { COLORS, KINDS } from './series.ts';

const MARGIN = { top: 8, right: 6, bottom: 22, left: 40 };
const WIDEST_BAR = 48;
const BAR_SHARE_OF_DAY = 0.76;
const MOST_TICKS = 5;

/** Whole, round numbers from 0 up to `total`. */
function ticksUpTo(total: number) {
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(total / MOST_TICKS)));
  const step = magnitude * ([1, 2, 5].find((times) => times * magnitude * MOST_TICKS >= total) ?? 10);
  return Array.from({ length: Math.floor(total / step) + 1 }, (_, index) => index * step);
}

function DayValues({ point }: { point?: BurnDownDay }) {
  const { t } = useTranslation();
  if (!point) return null;
  const { counts, line } = point;
  const kinds = KINDS.filter((kind) => counts && (kind === 'open' || counts[kind] > 0));
  const rows = [...kinds.map((kind) => [kind, counts?.[kind]] as const), ['line', Math.ceil(line)] as const];
  return rows.map(([name, count]) => (
    <Group key={name} justify="space-between" wrap="nowrap">
      <Text size="sm">{t(`campaigns.series.${name}`)}</Text>
      <Text size="sm" fw={600} className="figures">
        {formatCount(count)}
      </Text>
    </Group>
  ));
}

/** One day's counts, stacked in the order of `kinds`. */
function Bar({
  plot,
  place,
  counts,
  kinds,
}: {
  plot: Plot;
  place: number;
  counts: Tally;
  kinds: (keyof Tally)[];
}) {
  const width = Math.min(WIDEST_BAR, plot.step * BAR_SHARE_OF_DAY);
  return kinds.map((kind, nth) => {
    const below = kinds.slice(0, nth).reduce((sum, lower) => sum + counts[lower], 0);
    const top = plot.yOf(below + counts[kind]);
    return (
      <rect
        key={kind}
        x={plot.xOf(place) - width / 2}
        y={top}
        width={width}
        height={plot.yOf(below) - top}
        fill={COLORS[kind]}
        fillOpacity={kind === 'open' ? 0.85 : 0.4}
      />
    );
  });
}

export function BurnDownChart({ campaign, kinds }: { campaign: Campaign; kinds: (keyof Tally)[] }) {
  const { t } = useTranslation();
  const { burn_down, counts, started_on, due_on } = campaign;
  const pace = burn_down.map(({ line }) => line);
  return (
    <DayChart
      label={t('campaigns.chart', { ...counts, first: formatDate(started_on), deadline: formatDate(due_on) })}
      days={burn_down.map(({ day }) => day)}
      domain={[0, counts.total]}
      ticks={ticksUpTo(counts.total)}
      margin={MARGIN}
      hasBands
      renderDay={(place) => <DayValues point={burn_down[place]} />}
    >
      {(plot) => (
        <>
          {burn_down.map(
            ({ day, counts }, place) =>
              counts && <Bar key={day} plot={plot} place={place} counts={counts} kinds={kinds} />,
          )}
          <path
            d={linePath(plot, pace)}
            fill="none"
            stroke={COLORS.line}
            strokeWidth={1.5}
            strokeDasharray="5 4"
          />
        </>
      )}
    </DayChart>
  );
}
