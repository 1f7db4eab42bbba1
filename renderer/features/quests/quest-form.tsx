import { Flex, NumberInput, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useTranslation } from 'react-i18next';
import { listProperties } from '#contract/calls/properties.ts';
import {
  createQuest,
  LARGEST_QUEST_SCORE,
  LONGEST_QUEST_DESCRIPTION,
  LONGEST_QUEST_TITLE,
  type Quest,
} from '#contract/calls/quests.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { LARGEST_BONUS, PAID_DAYS } from '#contract/catalogue/quests.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { useGrantableTags } from '#renderer/shared/hotels/grantable-tags.ts';
import { HotelAccessPicker } from '#renderer/shared/hotels/hotel-access-picker.tsx';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { CriterionFields } from './criterion-fields.tsx';
import { idOf, QUEST_PROGRESS } from './quest.ts';
import { fieldsOf, toBody } from './quest-draft.ts';
import { useRule } from './quest-rule.ts';
import { useUpdateQuest } from './use-update-quest.ts';

interface Props {
  quest?: Quest;
  /** The hotel in view. A new quest is for it alone, and an edited one keeps its hotels. */
  hotelPid: number | null;
  onSaved: (id: number | undefined) => void;
  onClose: () => void;
}

/** Creates a quest, or edits the one given. */
export function QuestForm({ quest, hotelPid, onSaved, onClose }: Props) {
  const { t } = useTranslation();
  const judgesQuests = useFeature(QUEST_PROGRESS);
  const hotels = useCall(listProperties, {}, { enabled: hotelPid === null });
  const can = useCan();
  const offersAll = can({ permission: 'quests.edit', scope: 'group' });
  const grantableTags = useGrantableTags();
  const form = useForm({
    initialValues: {
      ...fieldsOf(quest),
      ...(!quest?.properties && offersAll && { properties: [ALL_HOTELS] }),
    },
  });

  const { title, description, criterion, score, properties, tag } = form.values;
  const fields = { ...form.values, title: title.trim(), description: description.trim() };
  const rule = useRule(criterion, quest?.campaign);
  const lacksHotels = !offersAll && hotelPid === null && properties.length === 0 && !tag;

  async function create() {
    const body = { ...toBody(fields), is_done: false, ...(hotelPid !== null && { properties: [hotelPid] }) };
    const created: { quest?: Quest } = await send(createQuest, { body });
    return created.quest && idOf(created.quest);
  }

  const update = useUpdateQuest(hotels.data?.properties ?? [], { withHotels: hotelPid === null });
  const versions = { loaded: form.getInitialValues(), edited: fields };
  const save = useAction(() => (quest ? update(quest, versions) : create()), {
    success: quest ? t('quests.updated') : t('quests.created'),
    failure: false,
    onSuccess: onSaved,
  });

  return (
    <FormModal
      title={quest ? t('quests.editTitle') : t('quests.createTitle')}
      size={860}
      canSubmit={
        Boolean(fields.title && fields.description) &&
        score > 0 &&
        score <= LARGEST_QUEST_SCORE &&
        !lacksHotels
      }
      action={save}
      failure={quest && t('quests.notUpdated')}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <TextInput
        label={t('quests.fields.title')}
        maxLength={LONGEST_QUEST_TITLE}
        error={
          form.isTouched('title') && form.isDirty() && !fields.title && t('problems.quest_title_required')
        }
        aria-required
        data-autofocus
        {...form.getInputProps('title', { withError: false, withFocus: false })}
      />
      <Textarea
        label={t('quests.fields.description')}
        maxLength={LONGEST_QUEST_DESCRIPTION}
        autosize
        minRows={3}
        maxRows={8}
        aria-required
        {...form.getInputProps('description')}
      />
      <div>
        <CriterionFields chosen={criterion} onChange={(chosen) => form.setFieldValue('criterion', chosen)} />
        {judgesQuests && (
          <Text size="xs" c="dimmed" mt={6} aria-live="polite">
            {rule}
          </Text>
        )}
      </div>
      <NumberInput
        label={t('quests.fields.score')}
        description={
          judgesQuests &&
          (score > LARGEST_BONUS
            ? t('quests.scoreOverLimit', { days: PAID_DAYS, largest: LARGEST_BONUS })
            : t('quests.scoreHint', { days: PAID_DAYS }))
        }
        error={
          score > LARGEST_QUEST_SCORE &&
          t('problems.quest_score_out_of_range', { largest: LARGEST_QUEST_SCORE })
        }
        min={0}
        allowNegative={false}
        decimalScale={2}
        decimalSeparator={t('counters.decimalSeparator')}
        styles={{ wrapper: { width: 120 } }}
        aria-required
        defaultValue={score}
        onValueChange={({ floatValue = 0 }) => form.setFieldValue('score', floatValue)}
      />
      {hotelPid === null ? (
        <Flex gap="sm" direction={{ base: 'column', xs: 'row' }} align={{ xs: 'flex-end' }}>
          <HotelAccessPicker
            flex={1}
            label={t('quests.fields.properties')}
            hotels={hotels.data?.properties ?? []}
            error={hotels.error && wordError(hotels.error)}
            by="pid"
            description={!offersAll && t('quests.ownHotelsOnly')}
            offersAll={offersAll}
            collapsesToAll={offersAll}
            value={properties}
            onChange={(entries) => form.setValues({ properties: entries, tag: undefined })}
          />
          <TagSelect
            label={t('questTag.label')}
            description={t('questTag.hint')}
            placeholder={t('questTag.none')}
            w={300}
            among={grantableTags}
            value={tag ?? null}
            onChange={(chosen) =>
              form.setValues({
                tag: chosen ?? undefined,
                properties: !chosen && offersAll ? [ALL_HOTELS] : [],
              })
            }
          />
        </Flex>
      ) : (
        <Text size="sm" c="dimmed">
          {quest ? t('quests.editsEverywhere') : t('quests.createsHere')}
        </Text>
      )}
    </FormModal>
  );
}
