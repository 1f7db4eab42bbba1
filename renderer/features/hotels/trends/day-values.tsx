import { Group, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Trends } from '#contract/calls/trends.ts';
import { formatDecimal } from '#renderer/shared/format.ts';
import { Sample } from './figures.tsx';
import { FAINT, type Line } from './lines.ts';

interface Props {
  lines: Line[];
  trends: Trends;
  day?: string;
}

/** One day of the chart, under the pointer or the keyboard. */
export function DayValues({ lines, trends, day }: Props) {
  const { t } = useTranslation();
  const capped = trends.caps.find((mark) => mark.day === day);
  const notes = [
    ...trends.weight_changes
      .filter((change) => change.day === day)
      .map(({ reason }) =>
        t('trends.marks.weightsChanged', { reason: reason ?? t('trends.marks.noReason') }),
      ),
    ...(capped ? [t('trends.marks.capped', { count: capped.hotels })] : []),
  ];
  return (
    <>
      {lines
        .filter(({ look }) => look !== FAINT)
        .map(({ id, name, look, points }) => {
          const point = points.find((each) => each.day === day);
          return (
            <Group key={id} gap={6} wrap="nowrap" className="figures">
              <Sample look={look} />
              <Text size="sm" flex={1} truncate>
                {name}
              </Text>
              <Text size="sm" fw={600} flex="none">
                {point?.score == null ? t('hotelList.noScore') : formatDecimal(point.score)}
              </Text>
              {point?.score != null && (
                <Text size="xs" c="dimmed" flex="none">
                  {t('trends.share', { part: point.scored, whole: point.counted })}
                </Text>
              )}
            </Group>
          );
        })}
      {[...new Set(notes)].map((note) => (
        <Text key={note} size="xs" lineClamp={2}>
          {note}
        </Text>
      ))}
    </>
  );
}
