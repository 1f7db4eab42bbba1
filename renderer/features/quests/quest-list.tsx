import { Card, Group, Text, UnstyledButton } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Quest } from '#contract/calls/quests.ts';
import { bonusOf, idOf, titleOf } from './quest.ts';
import { QuestMeter } from './meters.tsx';
import { StatusBadge } from './status-badge.tsx';
import classes from './quests.module.css';

interface Props {
  quests: Quest[];
  selected: Quest;
  onSelect: (quest: Quest) => void;
}

export function QuestList({ quests, selected, onSelect }: Props) {
  const { t } = useTranslation();
  return (
    <Card p={0} style={{ overflowY: 'auto' }}>
      <ul className={classes.list} aria-label={t('quests.title')}>
        {quests.map((quest, index) => (
          <li key={idOf(quest) ?? index}>
            <UnstyledButton
              className={classes.entry}
              aria-current={quest === selected}
              onClick={() => onSelect(quest)}
            >
              <Group component="span" wrap="nowrap" gap="xs" align="flex-start">
                <Group component="span" gap="4px 10px" flex={1} miw={0}>
                  <Text span fw={600} lineClamp={2} className={classes.words}>
                    {titleOf(quest)}
                  </Text>
                  {quest.is_done && <StatusBadge isDone />}
                </Group>
                <Text span fw={700} c="accent" className="figures">
                  {bonusOf(quest)}
                </Text>
              </Group>
              <QuestMeter quest={quest} />
            </UnstyledButton>
          </li>
        ))}
      </ul>
    </Card>
  );
}
