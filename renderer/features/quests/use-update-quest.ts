import { useTranslation } from 'react-i18next';
import { getQuest, type Quest, updateQuest } from '#contract/calls/quests.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { findQuestCriterion } from '#contract/catalogue/quests.ts';
import type { Property } from '#contract/calls/properties.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { withPid } from '#renderer/shared/hotels/chosen-hotel.ts';
import { criterionPath } from './criterion-labels.ts';
import { idOf, QUEST_PROGRESS } from './quest.ts';
import { fieldsOf, type QuestDraft, toBody } from './quest-draft.ts';

/** Saves what differs between a quest as it was loaded and as it was edited. It gives the quest's id. */
export function useUpdateQuest(hotels: Property[], { withHotels }: { withHotels: boolean }) {
  const { t } = useTranslation();
  const judgesQuests = useFeature(QUEST_PROGRESS);
  const editOf = useEdit<QuestDraft>(
    {
      title: t('quests.fields.title'),
      description: t('quests.fields.description'),
      criterion: t('conflict.criterion'),
      score: t('quests.fields.score'),
      properties: t('quests.fields.properties'),
      tag: t('tagSelect.label'),
    },
    ({ criterion, properties }) => {
      const target = findQuestCriterion(criterion);
      const nameOf = (entry: string) =>
        entry === ALL_HOTELS ? t('hotels.all') : (withPid(hotels, entry)?.name ?? entry);
      return {
        criterion: target ? criterionPath(target) : '',
        properties: properties.map(nameOf).join(', '),
      };
    },
  );

  return async (quest: Quest, versions: Record<'loaded' | 'edited', QuestDraft>) => {
    const id = idOf(quest);
    if (id === undefined) throw new Error(t('quests.noIdToUpdate'));
    const params = { pid: id };
    const { quest: current } = await send(getQuest, { params });
    const { expected, ...changes } = editOf({ ...versions, current: fieldsOf(current) });
    const body = {
      ...toBody(withHotels ? changes : { ...changes, properties: undefined }),
      // Otherwise a list of just the tag's hotels would pass for no change.
      ...(current.tag && 'tag' in changes && !changes.tag && { tag: null }),
      id,
      // Where quests are done per hotel, the state is no part of the form.
      is_done: judgesQuests ? undefined : current.is_done,
      // The list that the server holds for a tag is not the one in the form.
      expected: expected && toBody(current.tag ? { ...expected, properties: undefined } : expected),
    };
    await send(updateQuest, { params, body });
    return id;
  };
}
