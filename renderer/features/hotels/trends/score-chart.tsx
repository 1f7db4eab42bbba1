import { useEffect, useRef, type RefObject } from 'react';
import { useTranslation } from 'react-i18next';
import { Line, LineChart, ReferenceLine, Tooltip, useActiveTooltipLabel, XAxis, YAxis } from 'recharts';
import type { Trends } from '#contract/calls/trends.ts';
import { DayAxes } from '#renderer/shared/charts/day-axes.tsx';
import { formatCount } from '#renderer/shared/format.ts';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import { EndLabels, Marks, type MarkActions } from './chart-layers.tsx';
import { DayValues } from './day-values.tsx';
import { FAINT, scoredPoints, type Lines } from './lines.ts';
import classes from './trends.module.css';
import { wordDays } from './words.ts';

const MARGIN = { top: 18, bottom: 24, left: 32 };
const CURSOR = { stroke: 'var(--app-track)' };
/** In points. A narrower axis would make a crisis of a wobble. */
const LEAST_SPAN = 20;

/** Round values around the scores, with some room above and below them for the marks. */
function ticksAround(scores: number[]): number[] {
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  const step = most - least > 30 ? 10 : 5;
  let top = Math.min(100, Math.ceil((most + 1) / step) * step);
  let bottom = Math.max(0, Math.floor((least - 1) / step) * step);
  while (top - bottom < LEAST_SPAN) {
    if (bottom === 0 || (top < 100 && top - most < least - bottom)) top += step;
    else bottom -= step;
  }
  return Array.from({ length: (top - bottom) / step + 1 }, (_, nth) => bottom + nth * step);
}

/** Only a child of the chart can tell which day is under the keyboard. */
function ActiveDay({ dayRef }: { dayRef: RefObject<string | undefined> }) {
  const label = useActiveTooltipLabel();
  useEffect(() => {
    dayRef.current = label?.toString();
  }, [dayRef, label]);
  return null;
}

interface Props extends MarkActions {
  trends: Trends;
  lines: Lines;
  openDay: (day: string) => void;
}

/** With the focus, the arrow keys read it day by day, and Enter opens that day's hotels. */
export function ScoreChart({ trends, lines: { drawn }, openDay, ...actions }: Props) {
  const { t } = useTranslation();
  const isPhone = useIsPhone();
  const activeDay = useRef<string>(undefined);
  const { target, from, to } = trends;
  const rows = trends.group.points.map(({ day }, place) => ({ day, place }));
  const extremes = drawn.flatMap((line) => {
    const scores = scoredPoints(line).map(({ score }) => score);
    return scores.length > 0 ? [Math.min(...scores), Math.max(...scores)] : [];
  });
  const ticks = ticksAround(target === null ? extremes : [...extremes, target]);
  const goal =
    target === null
      ? undefined
      : {
          name: t('trends.target.line', { target: formatCount(target) }),
          score: target,
          color: 'var(--mantine-color-green-text)',
        };
  const ends = drawn
    .filter(({ look }) => look !== FAINT && !isPhone)
    .flatMap((line) =>
      scoredPoints(line)
        .slice(-1)
        .map(({ score }) => ({ name: line.name, score, color: line.look.color })),
    );
  const faintFirst = drawn.toSorted(
    (one, other) => Number(other.look === FAINT) - Number(one.look === FAINT),
  );

  return (
    <div
      className={classes.chart}
      onKeyDownCapture={(event) => {
        if (event.key !== 'Enter' || !activeDay.current) return;
        // Recharts would hide its tooltip, and the key would go on to press the dialog's first button.
        event.stopPropagation();
        event.preventDefault();
        openDay(activeDay.current);
      }}
    >
      <LineChart
        responsive
        width="100%"
        height="100%"
        data={rows}
        margin={{ ...MARGIN, right: isPhone ? (goal ? 60 : 8) : 124 }}
        aria-label={t('trends.score.chart', { days: wordDays(t, from, to) })}
        onClick={({ activeLabel }) => activeLabel && openDay(String(activeLabel))}
      >
        <XAxis hide dataKey="day" />
        <YAxis hide domain={[ticks[0] ?? 0, ticks.at(-1) ?? 100]} />
        <DayAxes days={rows.map(({ day }) => day)} values={ticks} withYears />
        {goal && <ReferenceLine y={goal.score} stroke={goal.color} />}
        <Tooltip
          content={<DayValues lines={drawn} trends={trends} />}
          filterNull={false}
          cursor={CURSOR}
          isAnimationActive={false}
        />
        {faintFirst.map(({ id, points, look }) => (
          <Line
            key={id}
            dataKey={({ place }: { place: number }) => points[place]?.score}
            stroke={look.color}
            strokeWidth={look.width}
            strokeDasharray={look.dashes}
            // A round cap also shows a single day between two gaps.
            strokeLinecap="round"
            dot={rows.length === 1}
            activeDot={look !== FAINT && { r: 3.5, strokeWidth: 0 }}
            isAnimationActive={false}
          />
        ))}
        <Marks trends={trends} {...actions} />
        <EndLabels labels={goal ? [...ends, goal] : ends} />
        <ActiveDay dayRef={activeDay} />
      </LineChart>
    </div>
  );
}
