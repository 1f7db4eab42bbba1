import { Anchor } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { QuestCriterion } from '#contract/catalogue/quests.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { findingsAddress } from '#renderer/shared/findings/addresses.ts';

/** Leads to the open findings that a quest is about, at one hotel. */
export function RemainingLink({ target, hotelPid }: { target: QuestCriterion; hotelPid: number }) {
  const { t } = useTranslation();
  const { source, category, criterion } = target;
  if (!useFeature('findings') || criterion.unit.kind === 'rate') return null;
  // A machine's finding is filed under its worst criterion, which need not be the one that the quest names.
  const about = criterion.unit.kind === 'share' ? { category } : { criterion: criterion.id };
  return (
    <Anchor component={Link} size="sm" to={findingsAddress({ hotel: hotelPid, source, ...about })}>
      {t('questFindings.open')}
    </Anchor>
  );
}
