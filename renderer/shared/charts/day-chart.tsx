import { Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatDate } from '../format.ts';
import { DayAxes } from './day-axes.tsx';
import classes from './day-chart.module.css';
import { type Frame, type Plot, plotOf } from './plot.ts';
import { useDayCursor } from './use-day-cursor.ts';
import { useSize } from './use-size.ts';

interface Props extends Frame {
  /** Says in words what the chart shows. */
  label: string;
  /** The values that get a line and a label. */
  ticks: number[];
  withYears?: boolean;
  /** The figures of the day under the pointer or the keyboard. A screen reader says them as they change. */
  renderDay: (place: number) => ReactNode;
  /** Marks that day on the lines. */
  renderDots?: (plot: Plot, place: number) => ReactNode;
  /** For Enter or a click. */
  onOpen?: (place: number) => void;
  children: (plot: Plot) => ReactNode;
}

interface CanvasProps extends Omit<Props, 'children'> {
  plot: Plot;
  /** Already drawn, so that a move of the cursor does not draw it again. */
  children: ReactNode;
}

function Canvas({ plot, days, margin, label, renderDay, renderDots, onOpen, children }: CanvasProps) {
  const { place, handlers } = useDayCursor(plot, days.length, onOpen);
  const x = plot.xOf(place ?? 0);
  const isInRightHalf = x > plot.left + plot.width / 2;
  return (
    <>
      {/* This role has a screen reader pass the arrow keys on. */}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex */}
      <svg role="application" tabIndex={0} aria-label={label} cursor={onOpen && 'pointer'} {...handlers}>
        {place !== undefined && <path d={`M${x} ${plot.top}V${plot.bottom}`} stroke="var(--app-track)" />}
        {children}
        {place !== undefined && renderDots?.(plot, place)}
      </svg>
      {place !== undefined && (
        <div className={classes.beside} data-before={isInRightHalf || undefined} style={{ top: plot.top }}>
          <div style={{ flexBasis: isInRightHalf ? plot.right + margin.right - x : x }} />
          <Paper component="output" withBorder shadow="sm" radius="md" px="xs" py={4}>
            <Text size="xs" c="dimmed">
              {formatDate(days[place])}
            </Text>
            {renderDay(place)}
          </Paper>
        </div>
      )}
    </>
  );
}

/** A chart of days, which fills its parent. With the focus, the arrow keys read it day by day. */
export function DayChart({ children: draw, ...chart }: Props) {
  const { ref, size } = useSize();
  const plot = size && plotOf(chart, size);
  return (
    <div ref={ref} className={classes.chart}>
      {plot && (
        <Canvas plot={plot} {...chart}>
          <DayAxes plot={plot} days={chart.days} ticks={chart.ticks} withYears={chart.withYears} />
          {draw(plot)}
        </Canvas>
      )}
    </div>
  );
}
