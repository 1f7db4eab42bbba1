// The app has no words for a quest on an own check. It gets one with no criterion, whose description states the rule.
import { oneLine } from '#contract/alert-words.ts';
import {
  getQuest,
  listHotelQuests,
  listQuests,
  updateQuest,
  type Quest,
  type QuestEdit,
} from '#contract/calls/quests.ts';
import { isOwn } from '#contract/catalogue/own-sources.ts';
import { findQuestCriterion, NO_CRITERION } from '#contract/catalogue/quests.ts';
import type { Translate } from '#contract/explanation-words.ts';
import { adapt, wordCheck, type Context } from './adapter.ts';

/** Begins the line that is added to a description, so that it is found again in an edit. */
const RULE_MARK = '※';
const RULE_LINE = new RegExp(`\\n*^${RULE_MARK} .*`, 'gm');

function questOf(t: Translate, quest: Quest): Quest {
  const target = findQuestCriterion(quest);
  if (!target || !isOwn(target.source)) return quest;

  const { progress } = quest;
  const check = wordCheck(t, { source: target.source, criterion: target.criterion.id });
  const rule = [
    t('releasedApp.questRule', { check }),
    progress && t('releasedApp.questLeft', { left: Math.abs(progress.goal - progress.count) }),
    progress?.is_stale && t('releasedApp.questStale'),
  ];
  return {
    ...quest,
    ...NO_CRITERION,
    description: `${quest.description}\n\n${RULE_MARK} ${oneLine(rule.filter(Boolean).join(' '))}`,
    ...(progress && { progress: null }),
  };
}

/** The app sends back what it was given, which must neither clear the criterion nor store the rule. */
async function editOf(edit: QuestEdit, { db, params }: Context<typeof updateQuest>): Promise<QuestEdit> {
  const stored = await db.selectFrom('quests').select('api').where('id', '=', params.pid).executeTakeFirst();
  if (!stored || !isOwn(stored.api)) return edit;

  const { api, category, value, description, ...rest } = edit;
  return {
    ...rest,
    ...(api && { api, category, value }),
    description: description?.replaceAll(RULE_LINE, '').trim(),
  };
}

export const QUEST_ADAPTERS = [
  ...[listQuests, listHotelQuests].map((call) =>
    adapt(call, {
      answer: (list, { t }) => ({ ...list, quests: list.quests.map((quest) => questOf(t, quest)) }),
    }),
  ),
  adapt(getQuest, {
    answer: ({ quest, hotels }, { t }) => ({
      quest: questOf(t, quest),
      hotels: isOwn(quest.api) ? hotels?.map((hotel) => ({ ...hotel, progress: null })) : hotels,
    }),
  }),
  adapt(updateQuest, { body: editOf }),
];
