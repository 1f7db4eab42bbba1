import { Anchor, Box, Button, Card, Divider, Group, Stack, Text, Title } from '@mantine/core';
import { IconPencil, IconTrash } from '@tabler/icons-react';
import { useId, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Quest } from '#contract/calls/quests.ts';
import { findQuestCriterion, LARGEST_BONUS, PAID_DAYS } from '#contract/catalogue/quests.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { DutyPanel } from '#renderer/shared/attestations/duty-panel.tsx';
import { campaignAddress } from '#renderer/shared/findings/addresses.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { describeTag } from '#renderer/shared/hotels/tag-words.ts';
import { criterionPath } from './criterion-labels.ts';
import { MarkHotelButton } from './mark-buttons.tsx';
import { bonusOf, idOf, QUEST_PROGRESS, takesClaims, titleOf } from './quest.ts';
import { QuestHotels } from './quest-hotels.tsx';
import { RemainingLink } from './remaining-link.tsx';
import { StatusBadge } from './status-badge.tsx';
import { useRule } from './quest-rule.ts';
import classes from './quests.module.css';
import { HotelState } from './hotel-state.tsx';

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Facts({ quest, hotelPid }: { quest: Quest; hotelPid: number | null }) {
  const { t } = useTranslation();
  const judgesQuests = useFeature(QUEST_PROGRESS);
  const target = findQuestCriterion(quest);
  const rule = useRule(quest, quest.campaign);
  const claimedId =
    useFeature('attestations') && takesClaims(quest) && !quest.is_done ? idOf(quest) : undefined;
  return (
    <dl className={classes.facts}>
      <Fact name={t('quests.facts.bonus')}>
        <Text span inherit fw={700} c="accent">
          {bonusOf(quest)}
        </Text>{' '}
        {judgesQuests && t('quests.facts.paidFor', { days: PAID_DAYS })}
        {quest.pays !== undefined && quest.pays < quest.score && (
          <Text size="sm" c="dimmed">
            {t('quests.facts.paysLess', { score: quest.score, largest: LARGEST_BONUS, days: PAID_DAYS })}
          </Text>
        )}
      </Fact>
      {target && <Fact name={t('quests.facts.criterion')}>{criterionPath(target)}</Fact>}
      {judgesQuests && <Fact name={t('quests.facts.rule')}>{rule}</Fact>}
      {quest.campaign && (
        <Fact name={t('campaigns.one')}>
          <Anchor component={Link} to={campaignAddress(quest.campaign.pid)} inherit>
            {quest.campaign.name}
          </Anchor>
        </Fact>
      )}
      {quest.tag && (
        <Fact name={t('questTag.fact')}>{t('questTag.factValue', { tag: describeTag(t, quest.tag) })}</Fact>
      )}
      <Fact name={t('quests.facts.created')}>{formatDate(quest.created_at)}</Fact>
      {judgesQuests && hotelPid !== null && (
        <Fact name={t('quests.progress')}>
          <Box maw={420}>
            {claimedId === undefined ? (
              <HotelState state={quest} hasCriterion={target !== undefined} />
            ) : (
              <DutyPanel propertyPid={hotelPid} quest_pid={claimedId} />
            )}
          </Box>
          {target && !quest.is_done && <RemainingLink target={target} hotelPid={hotelPid} />}
        </Fact>
      )}
    </dl>
  );
}

interface Props {
  quest: Quest;
  hotelPid: number | null;
  isManaging: boolean;
  onEdit: () => void;
  onDelete: () => void;
}

export function QuestDetail({ quest, hotelPid, isManaging, onEdit, onDelete }: Props) {
  const { t } = useTranslation();
  const headingId = useId();
  const questId = useFeature(QUEST_PROGRESS) ? idOf(quest) : undefined;

  return (
    // It takes the focus so that it can be scrolled by keyboard.
    <Card
      component="section"
      aria-labelledby={headingId}
      padding="lg"
      tabIndex={0}
      style={{ overflowY: 'auto' }}
    >
      <Stack gap="md">
        <Group justify="space-between" align="flex-start" gap="sm">
          <Group gap="sm" flex="1 1 auto" mih={30}>
            <Title order={2} id={headingId} fz="xl" className={classes.words}>
              {titleOf(quest)}
            </Title>
            <StatusBadge isDone={quest.is_done} />
          </Group>
          {isManaging && (
            <Group gap="xs">
              {questId !== undefined && hotelPid !== null && (
                <MarkHotelButton size="xs" questId={questId} hotelPid={hotelPid} toDone={!quest.is_done} />
              )}
              {!quest.has_other_hotels && (
                <>
                  <Button
                    variant="default"
                    size="xs"
                    leftSection={<IconPencil size={14} aria-hidden />}
                    onClick={onEdit}
                  >
                    {t('common.edit')}
                  </Button>
                  <Button
                    variant="light"
                    color="red"
                    size="xs"
                    leftSection={<IconTrash size={14} aria-hidden />}
                    onClick={onDelete}
                  >
                    {t('common.delete')}
                  </Button>
                </>
              )}
            </Group>
          )}
        </Group>
        {isManaging && quest.has_other_hotels && (
          <Text role="note" size="sm" c="dimmed">
            {t('quests.hasOtherHotels')}
          </Text>
        )}
        <Text maw="48rem" className={classes.words}>
          {quest.description}
        </Text>
        <Facts quest={quest} hotelPid={hotelPid} />
        {questId !== undefined && hotelPid === null && (
          <>
            <Divider color="var(--app-border)" />
            <QuestHotels questId={questId} hasCriterion={quest.api !== ''} isManaging={isManaging} />
          </>
        )}
      </Stack>
    </Card>
  );
}
