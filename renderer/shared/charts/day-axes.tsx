import { shortDate, spreadOut } from './day-labels.ts';
import type { Plot } from './plot.ts';

/** In pixels, the least room from one label to the next. */
const BETWEEN_DAYS = 84;
const BETWEEN_DAYS_WITH_YEARS = 124;
const BETWEEN_VALUES = 16;

interface Props {
  plot: Plot;
  days: string[];
  ticks: number[];
  withYears?: boolean;
}

/** The grid and the labels. */
export function DayAxes({ plot, days, ticks, withYears }: Props) {
  const [lowest = 0, next = 0] = ticks.map(plot.yOf);
  const everyNth = Math.ceil(BETWEEN_VALUES / Math.abs(lowest - next)) || 1;
  const mostDays = Math.floor(plot.width / (withYears ? BETWEEN_DAYS_WITH_YEARS : BETWEEN_DAYS)) + 1;
  const anchorOf = (place: number) => {
    if (days.length > 1 && place === 0) return 'start';
    return days.length > 1 && place === days.length - 1 ? 'end' : 'middle';
  };

  return (
    <g fontSize={11} fill="var(--mantine-color-dimmed)">
      {ticks
        .filter((_, index) => index % everyNth === 0)
        .map((value) => (
          <g key={value} transform={`translate(${plot.left} ${plot.yOf(value)})`}>
            <line x2={plot.width} stroke="var(--app-border)" strokeDasharray="2 4" />
            <text x={-8} dy="0.35em" textAnchor="end">
              {value}
            </text>
          </g>
        ))}
      {spreadOut([...days.entries()], mostDays).map(([place, day]) => (
        <text key={place} x={plot.xOf(place)} y={plot.bottom + 17} textAnchor={anchorOf(place)}>
          {withYears ? `${shortDate(day)} ${day.slice(0, 4)}` : shortDate(day)}
        </text>
      ))}
    </g>
  );
}
