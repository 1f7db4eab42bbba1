import { useTranslation } from 'react-i18next';
import type { Trends } from '#contract/calls/trends.ts';
import { DayChart } from '#renderer/shared/charts/day-chart.tsx';
import { linePath } from '#renderer/shared/charts/paths.ts';
import type { Plot } from '#renderer/shared/charts/plot.ts';
import { formatCount } from '#renderer/shared/format.ts';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import { EndLabels, Marks, type MarkActions } from './chart-layers.tsx';
import { DayValues } from './day-values.tsx';
import { FAINT, scoredPoints, type Line, type Lines } from './lines.ts';
import classes from './trends.module.css';
import { wordDays } from './words.ts';

const MARGIN = { top: 18, bottom: 24, left: 32 };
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

function Dots({ plot, lines, place }: { plot: Plot; lines: Line[]; place: number }) {
  return lines.map(({ id, points, look }) => {
    const score = points[place]?.score;
    return (
      score != null && <circle key={id} cx={plot.xOf(place)} cy={plot.yOf(score)} r={3.5} fill={look.color} />
    );
  });
}

interface Props extends MarkActions {
  trends: Trends;
  lines: Lines;
  openDay: (day: string) => void;
}

/** Enter or a click opens a day's hotels. */
export function ScoreChart({ trends, lines: { drawn }, openDay, ...actions }: Props) {
  const { t } = useTranslation();
  const isPhone = useIsPhone();
  const { target, from, to } = trends;
  const days = trends.group.points.map(({ day }) => day);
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
  const named = drawn.filter(({ look }) => look !== FAINT);
  const ends = (isPhone ? [] : named).flatMap((line) =>
    scoredPoints(line)
      .slice(-1)
      .map(({ score }) => ({ name: line.name, score, color: line.look.color })),
  );
  const faintFirst = drawn.toSorted(
    (one, other) => Number(other.look === FAINT) - Number(one.look === FAINT),
  );

  return (
    <div className={classes.chart}>
      <DayChart
        label={t('trends.score.chart', { days: wordDays(t, from, to) })}
        days={days}
        domain={[ticks[0] ?? 0, ticks.at(-1) ?? 100]}
        ticks={ticks}
        margin={{ ...MARGIN, right: isPhone ? (goal ? 60 : 8) : 124 }}
        withYears
        renderDay={(place) => <DayValues lines={drawn} trends={trends} day={days[place]} />}
        renderDots={(plot, place) => <Dots plot={plot} lines={named} place={place} />}
        onOpen={(place) => openDay(days[place] ?? to)}
      >
        {(plot) => (
          <>
            {goal && <path d={`M${plot.left} ${plot.yOf(goal.score)}H${plot.right}`} stroke={goal.color} />}
            {faintFirst.map(({ id, points, look }) => (
              <path
                key={id}
                d={linePath(
                  plot,
                  points.map(({ score }) => score),
                )}
                fill="none"
                stroke={look.color}
                strokeWidth={look.width}
                strokeDasharray={look.dashes}
                // A round cap also shows a single day between two gaps.
                strokeLinecap="round"
              />
            ))}
            {days.length === 1 && <Dots plot={plot} lines={faintFirst} place={0} />}
            <Marks plot={plot} trends={trends} {...actions} />
            <EndLabels plot={plot} labels={goal ? [...ends, goal] : ends} />
          </>
        )}
      </DayChart>
    </div>
  );
}
