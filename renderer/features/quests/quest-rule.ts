import { t } from 'i18next';
import type { Quest } from '#contract/calls/quests.ts';
import {
  findQuestCriterion,
  progressUnitOf,
  STREAK_DAYS,
  type CriterionName,
} from '#contract/catalogue/quests.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { useIsDeleted } from '#renderer/shared/sources/use-is-deleted.ts';

/** In a sentence, what completes a quest with this criterion. Without one, that is its campaign or an admin. */
export function useRule(name: CriterionName, campaign?: Quest['campaign']): string {
  const isDeleted = useIsDeleted();
  const target = findQuestCriterion(name);
  if (!target && campaign) return t('campaignBonus.rule', { day: formatDate(campaign.due_on) });
  if (!target) return t('quests.rules.byHand');
  if (isDeleted(target.source, target.criterion.id)) return t('quests.rules.deleted');

  const unit = progressUnitOf(target);
  if (unit !== 'agents') return t(`quests.rules.${unit}`, { days: STREAK_DAYS });
  return t(`quests.rules.agents.${target.source}.${target.category}`);
}
