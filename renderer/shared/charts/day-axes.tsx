import { usePlotArea, useXAxisScale, useYAxisScale } from 'recharts';
import { shortDate, spreadOut } from './day-labels.ts';

/** In pixels, the least room from one label to the next. */
const BETWEEN_DAYS = 84;
const BETWEEN_DAYS_WITH_YEARS = 124;
const BETWEEN_VALUES = 16;

interface Props {
  days: string[];
  values: number[];
  withYears?: boolean;
}

/** The grid and the labels. Recharts' own lay the page out again for each label, to measure it. */
export function DayAxes({ days, values, withYears }: Props) {
  const plot = usePlotArea();
  const xOf = useXAxisScale();
  const yOf = useYAxisScale();
  if (!plot || !xOf || !yOf) return null;

  const [lowest = 0, next = 0] = values.map((value) => yOf(value));
  const everyNth = Math.ceil(BETWEEN_VALUES / Math.abs(lowest - next)) || 1;
  const anchorOf = (day: string) => {
    if (days.length > 1 && day === days[0]) return 'start';
    return days.length > 1 && day === days.at(-1) ? 'end' : 'middle';
  };

  return (
    <g fontSize={11} fill="var(--mantine-color-dimmed)">
      {values
        .filter((_, index) => index % everyNth === 0)
        .map((value) => (
          <g key={value} transform={`translate(${plot.x} ${yOf(value) ?? 0})`}>
            <line x2={plot.width} stroke="var(--app-border)" strokeDasharray="2 4" />
            <text x={-8} dy="0.35em" textAnchor="end">
              {value}
            </text>
          </g>
        ))}
      {spreadOut(days, Math.floor(plot.width / (withYears ? BETWEEN_DAYS_WITH_YEARS : BETWEEN_DAYS)) + 1).map(
        (day) => (
          <text
            key={day}
            x={xOf(day, { position: 'middle' })}
            y={plot.y + plot.height + 17}
            textAnchor={anchorOf(day)}
          >
            {withYears ? `${shortDate(day)} ${day.slice(0, 4)}` : shortDate(day)}
          </text>
        ),
      )}
    </g>
  );
}
