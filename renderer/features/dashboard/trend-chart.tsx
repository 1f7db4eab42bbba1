import { Paper, Text } from '@mantine/core';
import { useId } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, type TooltipContentProps, XAxis, YAxis } from 'recharts';
import { formatDate, formatDecimal } from '#renderer/shared/format.ts';
import { scaleOf, shortDate, type Trend } from './trend.ts';

const LINE = 'var(--app-accent)';
const MARGIN = { top: 4, right: 6, bottom: 0, left: 0 };
const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fontSize: 11, fill: 'var(--mantine-color-dimmed)' },
};

function HoverValue({ active, label, payload }: TooltipContentProps) {
  const score = payload[0]?.value;
  if (!active || typeof score !== 'number') return null;
  return (
    <Paper component="output" display="block" withBorder shadow="sm" radius="md" px="xs" py={4}>
      <Text size="xs" c="dimmed">
        {formatDate(label)}
      </Text>
      <Text fw={600} className="figures">
        {formatDecimal(score)}
      </Text>
    </Paper>
  );
}

/** `description` says in words what it shows. With the focus, the arrow keys read it day by day. */
export default function TrendChart({ trend, description }: { trend: Trend; description: string }) {
  const fillId = useId();
  const isSparse = trend.points.filter(({ score }) => score !== null).length < 3;
  return (
    <AreaChart
      responsive
      width="100%"
      height="100%"
      data={trend.points}
      margin={MARGIN}
      aria-label={description}
    >
      <defs>
        <linearGradient id={fillId} x1="0" y1="0" x2="0" y2="1">
          <stop offset="0" stopColor={LINE} stopOpacity={0.24} />
          <stop offset="1" stopColor={LINE} stopOpacity={0.02} />
        </linearGradient>
      </defs>
      <CartesianGrid vertical={false} syncWithTicks stroke="var(--app-border)" strokeDasharray="2 4" />
      <XAxis
        dataKey="day"
        tickFormatter={shortDate}
        interval="preserveStartEnd"
        minTickGap={44}
        height={22}
        {...AXIS}
      />
      <YAxis width={30} interval="equidistantPreserveStart" {...scaleOf(trend)} {...AXIS} />
      <Tooltip content={HoverValue} cursor={{ stroke: 'var(--app-track)' }} isAnimationActive={false} />
      <Area
        dataKey="score"
        type="monotone"
        stroke={LINE}
        strokeWidth={2}
        fill={`url(#${fillId})`}
        fillOpacity={1}
        dot={isSparse && { r: 3, fill: LINE }}
        activeDot={{ r: 4, stroke: 'var(--app-surface)' }}
        isAnimationActive={false}
      />
    </AreaChart>
  );
}
