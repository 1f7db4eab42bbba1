import { Anchor, Group, Popover, Stack, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { QuestCompletion } from '#contract/calls/quests.ts';
import { Change } from '#renderer/shared/scores/change.tsx';
import { Medal, ProvisionalMark } from '#renderer/shared/scores/marks.tsx';
import { CappedMark } from '#renderer/shared/scores/record-marks.tsx';
import { ScoreBar } from '#renderer/shared/scores/score-bar.tsx';
import { Score } from '#renderer/shared/scores/score.tsx';
import classes from './calendar.module.css';
import type { CalendarDay } from './month-days.ts';

const QUESTS_IN_CELL = 2;

const Line = ({ icon, text }: { icon: ReactNode; text: string }) => (
  <Group gap={4} wrap="nowrap">
    {icon}
    <Text span inherit truncate title={text}>
      {text}
    </Text>
  </Group>
);

function Quests({ completions, namesHotels }: { completions: QuestCompletion[]; namesHotels: boolean }) {
  const { t } = useTranslation();
  const icon = (
    <IconCircleCheck
      size={16}
      color="var(--mantine-color-green-text)"
      style={{ flex: 'none' }}
      title={t('calendar.questDone')}
    />
  );
  const lines = completions.map(({ quest_pid, property_pid, title, property_name }) => (
    <Line
      key={`${quest_pid} ${property_pid}`}
      icon={icon}
      text={namesHotels ? `${title} · ${property_name}` : title}
    />
  ));
  if (lines.length <= QUESTS_IN_CELL) return lines;

  return (
    <Popover shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Anchor component="button" type="button" inherit ta="start">
          {t('calendar.questsDone', { total: lines.length })}
        </Anchor>
      </Popover.Target>
      <Popover.Dropdown p={4}>
        <Stack
          gap={4}
          p="xs"
          fz="sm"
          mah={280}
          maw="min(28rem, 85vw)"
          style={{ overflow: 'auto' }}
          tabIndex={0}
        >
          {lines}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

interface Props {
  day: CalendarDay;
  isToday: boolean;
  namesHotels: boolean;
}

export function DayCell({
  day: { number, metric, change, medals, completions },
  isToday,
  namesHotels,
}: Props) {
  const { t } = useTranslation();
  return (
    <Stack gap={3}>
      <Group justify="space-between" gap={4} wrap="nowrap">
        <span className={`${classes.number} figures`} aria-current={isToday ? 'date' : undefined}>
          {number}
        </span>
        {metric && <Score value={metric.metric_overall_score} fz="xl" />}
      </Group>
      {metric && (
        <>
          <ScoreBar value={metric.metric_overall_score} h={3} />
          <Group gap={4} justify="flex-end">
            {metric.provisional && <ProvisionalMark />}
            <CappedMark metric={metric} />
            {change !== null && <Change value={change} size="xs" />}
          </Group>
        </>
      )}
      {medals.map(({ medal, name }) => (
        <Line
          key={name ?? medal}
          icon={<Medal kind={medal} size={16} />}
          text={name ?? t(`marks.medals.${medal}`)}
        />
      ))}
      <Quests completions={completions} namesHotels={namesHotels} />
    </Stack>
  );
}
