// What the chart draws beside its lines. The lists below it say the same in words.
import type { Trends } from '#contract/calls/trends.ts';
import type { Plot } from '#renderer/shared/charts/plot.ts';
import classes from './trends.module.css';

const LABEL_HEIGHT = 14;
const LONGEST_LABEL = 18;

const shortened = (name: string) =>
  name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;

interface EndLabel {
  name: string;
  score: number;
  color: string;
}

/** Names each line at its end, so that none has to be found by its colour. */
export function EndLabels({ plot, labels: given }: { plot: Plot; labels: EndLabel[] }) {
  const labels = given
    .map((label) => ({ ...label, y: plot.yOf(label.score) }))
    .toSorted((one, other) => one.y - other.y);
  // Each is pushed below the one above it, but leaves room for those that follow.
  labels.forEach((label, place) => {
    const highest = (labels[place - 1]?.y ?? -Infinity) + LABEL_HEIGHT;
    const lowest = plot.bottom - (labels.length - 1 - place) * LABEL_HEIGHT;
    label.y = Math.min(Math.max(label.y, highest), lowest);
  });

  return labels.map(({ name, color, y }) => (
    <text key={y} x={plot.right + 8} y={y} dy="0.35em" fontSize={11} fontWeight={600} fill={color}>
      {shortened(name)}
    </text>
  ));
}

export const WEIGHT_SIGN = 'M0 -6 6 0 0 6 -6 0Z';
export const CAP_SIGN = 'M-5 -4H5L0 5Z';

export interface MarkActions {
  /** Absent for someone who may not read the history. */
  openHistory?: () => void;
  openCaps: (day: string) => void;
}

/** Weight changes above the plot, each with a line through it, and caps along its foot. */
export function Marks({ plot, trends, openHistory, openCaps }: MarkActions & { plot: Plot; trends: Trends }) {
  const xOf = (day: string) => plot.xOf(trends.group.points.findIndex((point) => point.day === day));
  const sign = (day: string, y: number, action?: () => void) => ({
    transform: `translate(${xOf(day)} ${y})`,
    cursor: action && 'pointer',
    onClick(event: { stopPropagation: () => void }) {
      event.stopPropagation();
      action?.();
    },
  });
  return (
    <g aria-hidden>
      {[...new Set(trends.weight_changes.map(({ day }) => day))].map((day) => (
        <g key={day} {...sign(day, plot.top - 8, openHistory)} className={classes.weightSign}>
          <path
            d={`M0 0v${plot.height + 8}`}
            stroke="currentColor"
            strokeDasharray="2 3"
            pointerEvents="none"
          />
          <path d={WEIGHT_SIGN} />
        </g>
      ))}
      {trends.caps.map(({ day }) => (
        <path
          key={day}
          d={CAP_SIGN}
          {...sign(day, plot.bottom - 6, () => openCaps(day))}
          className={classes.capSign}
        />
      ))}
    </g>
  );
}
