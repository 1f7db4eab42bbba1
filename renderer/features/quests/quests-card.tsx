import { Button, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { lazy, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { Property } from '#contract/calls/properties.ts';
import type { Quest } from '#contract/calls/quests.ts';
import { findQuestCriterion } from '#contract/catalogue/quests.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { hotelState } from '#renderer/shared/hotels/chosen-hotel.ts';
import { sourceLabel } from './criterion-labels.ts';
import { bonusOf, canBeDone, idOf, takesClaims, titleOf } from './quest.ts';
import { QuestMeter } from './meters.tsx';
import classes from './quests.module.css';
import { useQuests } from './use-quests.ts';

const CAROUSEL_LENGTH = 4;

const CardClaim = lazy(() => import('./card-claim.tsx'));

function Carousel({ quests, hotelPid }: { quests: Quest[]; hotelPid: number | null }) {
  const { t } = useTranslation();
  const hasAttestations = useFeature('attestations');
  const [chosen, choose] = useState(0);
  const shown = Math.min(chosen, quests.length - 1);
  const quest = quests[shown];
  const step = (by: number) => choose((shown + by + quests.length) % quests.length);

  if (!quest) {
    return (
      <Text size="sm" c="dimmed" ta="center" m="auto" py="md">
        {t('quests.card.empty')}
      </Text>
    );
  }

  const target = findQuestCriterion(quest);
  const claimedId = hasAttestations && takesClaims(quest) ? idOf(quest) : undefined;
  return (
    <Stack gap="xs" flex={1} justify="space-between">
      <Stack gap="xs" className={classes.slide} aria-live="polite">
        <div className={classes.headline}>
          <Text size="xs" fw={600} c="dimmed" style={{ gridArea: 'source' }}>
            {target && sourceLabel(target)}
          </Text>
          <Text fw={600} lineClamp={2} className={classes.words} style={{ gridArea: 'title' }}>
            {titleOf(quest)}
          </Text>
          <Text fw={700} fz="xl" c="accent" className="figures" style={{ gridArea: 'bonus' }}>
            {bonusOf(quest)}
          </Text>
        </div>
        <Text size="sm" c="dimmed" lineClamp={3} className={classes.summary}>
          {quest.description}
        </Text>
        <QuestMeter quest={quest} />
        {claimedId !== undefined && hotelPid !== null && (
          <Suspense>
            <CardClaim hotelPid={hotelPid} questId={claimedId} />
          </Suspense>
        )}
      </Stack>
      <Group justify="space-between" wrap="nowrap" gap={0}>
        <IconButton label={t('quests.card.previous')} icon={IconChevronLeft} onClick={() => step(-1)} />
        <Group gap={0}>
          {quests.map((each, index) => (
            <UnstyledButton
              key={idOf(each) ?? index}
              className={classes.dot}
              aria-label={t('quests.card.position', { position: index + 1, total: quests.length })}
              aria-current={index === shown}
              onClick={() => choose(index)}
            />
          ))}
        </Group>
        <IconButton label={t('quests.card.next')} icon={IconChevronRight} onClick={() => step(1)} />
      </Group>
    </Stack>
  );
}

/** The latest quests that are still to do: the hotel's, or without one the group's. */
export function QuestsCard({ hotel, tag }: { hotel: Property | null; tag?: string }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const pid = hotel?.pid ?? null;
  const quests = useQuests(pid, CAROUSEL_LENGTH, tag);
  const openQuests = () => void navigate('/quests', { state: { ...hotelState(hotel), fromDashboard: true } });

  return (
    <Section
      title={t('quests.title')}
      actions={
        <Button variant="subtle" size="compact-xs" onClick={openQuests}>
          {t('quests.card.open')}
        </Button>
      }
    >
      <Loaded query={quests}>
        {(all) => (
          <Carousel key={pid} hotelPid={pid} quests={all.filter(canBeDone).slice(0, CAROUSEL_LENGTH)} />
        )}
      </Loaded>
    </Section>
  );
}
