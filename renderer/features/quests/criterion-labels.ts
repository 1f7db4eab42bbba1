import { t } from 'i18next';
import { entryOf } from '#contract/catalogue/index.ts';
import type { QuestCriterion } from '#contract/catalogue/quests.ts';

export const sourceLabel = ({ source }: QuestCriterion) => t(`sources.${source}`);

export const valueLabel = ({ source, criterion }: QuestCriterion) => t(`criteria.${source}.${criterion.id}`);

export const categoryLabel = (target: QuestCriterion) =>
  entryOf(target.source).hasFlatQuests
    ? valueLabel(target)
    : t(`categories.${target.source}.${target.category}`);

/** Such as "SentinelOne › Threats category › Worm". A step that repeats the one before is left out. */
export const criterionPath = (target: QuestCriterion) =>
  [...new Set([sourceLabel(target), categoryLabel(target), valueLabel(target)])].join(' › ');
