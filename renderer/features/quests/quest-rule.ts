import { t } from 'i18next';
import {
  findQuestCriterion,
  progressUnitOf,
  STREAK_DAYS,
  type CriterionName,
} from '#contract/catalogue/quests.ts';

/** In a sentence, what completes a quest with this criterion. */
export function ruleOf(name: CriterionName): string {
  const target = findQuestCriterion(name);
  if (!target) return t('quests.rules.byHand');

  const unit = progressUnitOf(target);
  if (unit !== 'agents') return t(`quests.rules.${unit}`, { days: STREAK_DAYS });
  return t(`quests.rules.agents.${target.source}.${target.category}`);
}
