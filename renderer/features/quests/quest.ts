import { t } from 'i18next';
import type { Quest } from '#contract/calls/quests.ts';
import { findQuestCriterion } from '#contract/catalogue/quests.ts';
import { today } from '#renderer/shared/days.ts';
import { formatCount } from '#renderer/shared/format.ts';

/** The feature that gives progress, paged lists and marking per hotel. */
export const QUEST_PROGRESS = 'quest-progress';

/** In a hotel's list, a plain v1 server names the quest itself by `parent_pid`. */
export const idOf = (quest: Quest) => quest.parent_pid ?? quest.pid ?? quest.id;

export const titleOf = (quest: Quest) => quest.title ?? quest.name ?? '';

export const bonusOf = ({ score, pays = score }: Quest) => t('quests.bonus', { score: formatCount(pays) });

/** A campaign's bonus cannot be earned after its deadline. */
export const canBeDone = ({ is_done, campaign }: Quest) =>
  !is_done && !(campaign && campaign.due_on < today());

/** Those to do come first, and each group by latest update. */
export const inListOrder = (quests: Quest[]) =>
  quests.toSorted(
    (one, other) =>
      Number(canBeDone(other)) - Number(canBeDone(one)) ||
      Date.parse(other.updated_at) - Date.parse(one.updated_at),
  );

/** Nothing measures it, so a hotel says when it is done. A campaign's bonus follows its task. */
export const takesClaims = (quest: Quest) => !findQuestCriterion(quest) && !quest.campaign;
