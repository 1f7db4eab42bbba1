import { Badge } from '@mantine/core';
import { IconTargetArrow } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import type { Property } from '#contract/calls/properties.ts';
import { createQuest, listHotelQuests, type Quest } from '#contract/calls/quests.ts';
import { firstQuestCriterion, NO_CRITERION, questCriteriaIn } from '#contract/catalogue/quests.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { stepsOf, titleOf } from '#renderer/shared/fixes/jobs.ts';
import { formatChange } from '#renderer/shared/format.ts';
import { useCatalogue } from '#renderer/shared/sources/own-sources.ts';
import type { Job } from './jobs.ts';

const BONUS = 2;

/** The quest that is under way for this job, or else the one step that makes it. */
export function QuestButton({ hotel, job }: { hotel: Property; job: Job }) {
  const { t } = useTranslation();
  const can = useCan();
  const { data, isFetching } = useCall(listHotelQuests, { params: { pid: hotel.pid } });

  const criteria = questCriteriaIn(useCatalogue());
  const target = criteria.find(
    ({ source, criterion }) => source === job.source && criterion.id === job.criterion,
  );
  // Without a criterion that quests know, it is one that an admin marks as done.
  const { api, category, value } = target ?? NO_CRITERION;
  const title = job.points === undefined ? t('fixes.questAgainst', { name: titleOf(job) }) : titleOf(job);
  const description = stepsOf(job).join('\n');
  const create = useAction(
    () =>
      send(createQuest, {
        body: { title, description, api, category, value, score: BONUS, properties: [hotel.pid] },
      }),
    { success: t('fixes.questMade', { bonus: BONUS, hotel: hotel.name }) },
  );

  const isForJob = (quest: Quest) =>
    target ? firstQuestCriterion(criteria, quest) === target : quest.title === title;
  const underWay = data?.quests.find((quest) => !quest.is_done && isForJob(quest));
  const icon = <IconTargetArrow size={14} aria-hidden />;
  if (underWay)
    return (
      <Badge leftSection={icon}>
        {t('fixes.questUnderWay', { points: formatChange(underWay.pays ?? underWay.score) })}
      </Badge>
    );
  if (!can(createQuest)) return null;

  return (
    <BusyButton
      variant="default"
      size="xs"
      leftSection={icon}
      loading={create.isPending || (isFetching && (create.isSuccess || !data))}
      onClick={() => create.mutate()}
    >
      {t('fixes.makeQuest')}
    </BusyButton>
  );
}
