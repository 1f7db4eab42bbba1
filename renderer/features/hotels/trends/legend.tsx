import { Button, Group, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Trends } from '#contract/calls/trends.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { Change } from '#renderer/shared/scores/change.tsx';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { Sample, ScoreFigure } from './figures.tsx';
import { scoredPoints, type Line, type Lines, type Open } from './lines.ts';
import classes from './trends.module.css';

const endOf = (line: Line, end: 0 | -1) => scoredPoints(line).at(end);

function changeOf(line: Line) {
  const [first, last] = [endOf(line, 0), endOf(line, -1)];
  return first && last && first !== last ? last.score - first.score : null;
}

interface Props {
  trends: Trends;
  lines: Lines;
  open: Open;
  onFocus: (id: string | null) => void;
}

/** Each line with where it began and ended. A series' name singles it out. */
export function Legend({ trends, lines: { group, series, focused, drawn }, open, onFocus }: Props) {
  const { t } = useTranslation();
  const rows = [group, ...series].flatMap((line) =>
    line === group || line === focused ? [line, line.likeForLike] : [line],
  );
  const pairOf = (line: Line) => [group, ...series].find(({ id }) => id === line.id);

  const nameOf = (line: Line) => (
    <Group gap={6} wrap="nowrap">
      <span style={{ visibility: drawn.includes(line) ? undefined : 'hidden' }}>
        <Sample look={line.look} />
      </span>
      {series.some(({ id }) => id === line.id) ? (
        <Button
          size="compact-sm"
          variant={line === focused ? 'light' : 'subtle'}
          aria-pressed={line === focused}
          onClick={() => onFocus(line === focused ? null : line.id)}
        >
          {line.name}
        </Button>
      ) : (
        <Text span size="sm" fw={600} px={9} className={classes.name}>
          {line.name}
        </Text>
      )}
    </Group>
  );

  /** A line that began late, or ended early, says when. */
  const endColumn = (key: 'first' | 'last', end: 0 | -1, usualDay: string): Column<Line> => ({
    key,
    title: t(`trends.legend.${key}`),
    align: 'right',
    value: (line) => endOf(line, end)?.score,
    render(line) {
      const day = endOf(line, end)?.day ?? usualDay;
      return (
        <>
          {day !== usualDay && (
            <Text span size="xs" c="dimmed" mr={6}>
              {formatDate(day)}
            </Text>
          )}
          <ScoreFigure line={line} first={day} last={day} open={open} />
        </>
      );
    },
  });

  const columns: Column<Line>[] = [
    { key: 'name', title: t('trends.hotels'), value: ({ name }) => name, render: nameOf },
    { ...endColumn('first', 0, trends.from), visibleFrom: 'sm' },
    endColumn('last', -1, trends.to),
    {
      key: 'change',
      title: t('trends.legend.change'),
      align: 'right',
      value: changeOf,
      render: (line) => <Change value={changeOf(line)} />,
    },
    {
      key: 'scored',
      title: t('trends.legend.scored'),
      align: 'right',
      value(line) {
        const { scored = 0, counted = 0 } = endOf(line, -1) ?? line.points.at(-1) ?? {};
        return pairOf(line)
          ? t('trends.share', { part: scored, whole: counted })
          : t('trends.legend.throughout', { count: scored });
      },
    },
  ];
  const likeForLike: Column<Line> = {
    key: 'like_for_like',
    title: t('trends.legend.likeForLike'),
    align: 'right',
    value: (line) => changeOf(pairOf(line)?.likeForLike ?? line),
    render(line) {
      const pair = pairOf(line);
      return (
        pair && (
          <>
            <Text span size="xs" c="dimmed" mr={6}>
              {t('trends.legend.throughout', { count: pair.steadyHotels })}
            </Text>
            <Change value={changeOf(pair.likeForLike)} />
          </>
        )
      );
    },
  };

  return (
    <DataTable
      label={t('trends.legend.label')}
      columns={series.length > 0 ? [...columns, likeForLike] : columns}
      rows={rows}
      rowKey={({ id }) => id}
      sorting={false}
    />
  );
}
