import { Group, NumberInput, Text, Textarea, TextInput } from '@mantine/core';
import { useCallback, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { createCampaign, LONGEST_CAMPAIGN_NAME, previewCampaign } from '#contract/calls/campaigns.ts';
import { LONGEST_TASK_TEXT } from '#contract/calls/tasks.ts';
import { LARGEST_BONUS, PAID_DAYS } from '#contract/catalogue/quests.ts';
import type { FindingView } from '#contract/finding-view.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { DeadlineField } from '#renderer/shared/campaigns/deadline-field.tsx';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { addDays, today } from '#renderer/shared/days.ts';
import { campaignAddress } from '#renderer/shared/findings/addresses.ts';
import { CampaignPreview } from './campaign-preview.tsx';
import { queryStringOf } from './view.ts';

const DEFAULT_DAYS = 30;

export interface CampaignSeed {
  view: FindingView;
  /** What the filter suggests, such as an application's. */
  name: string;
}

export function CampaignDialog({ view, onClose, ...seed }: CampaignSeed & { onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const hasMail = useFeature('mail');
  const mayOfferBonus = useCan()('quests.edit');
  const [name, setName] = useState(seed.name.slice(0, LONGEST_CAMPAIGN_NAME));
  const [deadline, setDeadline] = useState<string | null>(addDays(today(), DEFAULT_DAYS));
  const [note, setNote] = useState('');
  const [bonus, setBonus] = useState<number | string>('');
  const [assignees, setAssignees] = useState(new Map<number, number>());
  const choose = useCallback(
    (hotel: number, user: number) => setAssignees((chosen) => new Map(chosen).set(hotel, user)),
    [],
  );

  const filters = { ...view, by: undefined, sort: undefined };
  const query = { ...filters, overdue: filters.overdue?.toString(), on_time: filters.on_time?.toString() };
  const preview = useCall(previewCampaign, { query }, { staleTime: 0 });
  const hotels = preview.data?.hotels.length ?? 0;
  const points = Number(bonus);

  const start = useAction(
    (due_on: string) =>
      send(createCampaign, {
        body: {
          name,
          query: queryStringOf(filters),
          due_on,
          note,
          bonus: points || null,
          assignees: [...assignees].map(([propertyPid, assignee]) => ({ propertyPid, assignee })),
        },
      }),
    { failure: false, onSuccess: ({ campaign }) => void navigate(campaignAddress(campaign.pid)) },
  );

  return (
    <FormModal
      title={t('startCampaign.action')}
      size={720}
      submitLabel={hotels > 0 ? t('startCampaign.submit', { count: hotels }) : t('assign.action')}
      failure={t('assign.failed')}
      canSubmit={name.trim() !== '' && deadline !== null && hotels > 0 && points <= LARGEST_BONUS}
      action={start}
      onSubmit={() => deadline && start.mutate(deadline)}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        required
        label={t('properties.fields.name')}
        maxLength={LONGEST_CAMPAIGN_NAME}
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <Group align="flex-start" gap="sm" grow preventGrowOverflow={false}>
        <DeadlineField value={deadline} onChange={setDeadline} />
        {mayOfferBonus && (
          <NumberInput
            label={t('startCampaign.bonus')}
            placeholder={t('startCampaign.noBonus')}
            error={points > LARGEST_BONUS && t('startCampaign.bonusTooLarge', { largest: LARGEST_BONUS })}
            allowNegative={false}
            decimalScale={2}
            hideControls
            value={bonus}
            onChange={setBonus}
          />
        )}
      </Group>
      {points > 0 && (
        <Text size="xs" c="dimmed" mt={-6}>
          {t('startCampaign.bonusHint', { days: PAID_DAYS, largest: LARGEST_BONUS })}
        </Text>
      )}
      <Textarea
        label={t('assign.note')}
        rows={2}
        maxLength={LONGEST_TASK_TEXT}
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
      />
      <Loaded query={preview}>
        {(answer) => <CampaignPreview preview={answer} assignees={assignees} onChoose={choose} />}
      </Loaded>
      {!hasMail && hotels > 0 && (
        <Text size="sm" c="dimmed">
          {t('startCampaign.noMail')}
        </Text>
      )}
    </FormModal>
  );
}
