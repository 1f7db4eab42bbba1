import { Button, TextInput } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  cancelCampaign,
  getCampaign,
  LONGEST_CAMPAIGN_NAME,
  updateCampaign,
  type Campaign,
} from '#contract/calls/campaigns.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useDraft } from '#renderer/shared/api/use-draft.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { DeadlineField } from '#renderer/shared/campaigns/deadline-field.tsx';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { formatDate } from '#renderer/shared/format.ts';

interface DialogProps {
  campaign: Campaign;
  onClose: () => void;
}

const fieldsOf = ({ name, due_on }: Campaign) => ({ name, due_on });

function EditDialog({ campaign, onClose }: DialogProps) {
  const { t } = useTranslation();
  const { values, loaded, set } = useDraft(fieldsOf(campaign));
  const editOf = useEdit<typeof values>(
    { name: t('properties.fields.name'), due_on: t('campaigns.deadline') },
    ({ due_on }) => ({ due_on: formatDate(due_on) }),
  );
  const save = useAction(
    async () => {
      const params = { pid: campaign.pid };
      const current = fieldsOf((await send(getCampaign, { params })).campaign);
      await send(updateCampaign, { params, body: editOf({ loaded, edited: values, current }) });
    },
    { success: t('campaigns.saved'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('campaigns.edit')}
      canSubmit={values.name.trim() !== ''}
      action={save}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        required
        label={t('properties.fields.name')}
        maxLength={LONGEST_CAMPAIGN_NAME}
        value={values.name}
        onChange={(event) => set('name', event.currentTarget.value)}
      />
      <DeadlineField
        description={t(campaign.bonus ? 'campaigns.movesTasksAndBonus' : 'campaigns.movesTasks')}
        value={values.due_on}
        onChange={(day) => day && set('due_on', day)}
      />
    </FormModal>
  );
}

function CancelDialog({ campaign, onClose }: DialogProps) {
  const { t } = useTranslation();
  // It stays until the campaign shows as cancelled: closing sooner would hand the focus to a button that is about to go.
  const cancel = useAction(() => send(cancelCampaign, { params: { pid: campaign.pid } }));
  const effects = [
    t('campaigns.cancelEffect', { count: campaign.hotel_counts.open }),
    campaign.bonus && t('campaigns.cancelBonus'),
  ];
  return (
    <ConfirmDialog
      title={t('campaigns.cancelQuestion')}
      message={effects.filter(Boolean).join(' ')}
      confirmLabel={t('campaigns.cancel')}
      closeLabel={t('campaigns.keep')}
      busy={cancel.isPending || cancel.isSuccess}
      onConfirm={() => cancel.mutate()}
      onClose={onClose}
    />
  );
}

/** Both reach every hotel of the campaign, so they are offered only while all are in view. */
export function CampaignActions({ campaign }: { campaign: Campaign }) {
  const { t } = useTranslation();
  const mayChange = useCan()(updateCampaign);
  const [dialog, setDialog] = useState<'edit' | 'cancel'>();
  const close = () => setDialog(undefined);
  if (!mayChange || campaign.status !== 'open' || campaign.has_other_hotels) return null;
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconPencil size={16} aria-hidden />}
        onClick={() => setDialog('edit')}
      >
        {t('common.edit')}
      </Button>
      <Button variant="default" onClick={() => setDialog('cancel')}>
        {t('campaigns.cancel')}
      </Button>
      {dialog === 'edit' && <EditDialog campaign={campaign} onClose={close} />}
      {dialog === 'cancel' && <CancelDialog campaign={campaign} onClose={close} />}
    </>
  );
}
