import { Button, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { LONGEST_EXEMPTION_REASON, setApplicability } from '#contract/calls/manual-entries.ts';
import { send } from '#renderer/shared/api/client.ts';
import { attestationsAddress } from '#renderer/shared/attestations/address.ts';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { useSave } from '../frame/use-save.ts';
import { type Cell, entryOf } from './cell.ts';

interface Props extends Cell {
  isEditable: boolean;
  onClose: () => void;
}

/** Makes a group not applicable at a hotel, or says why it is and makes it applicable again. */
export function ApplicabilityDialog({ site, group, isEditable, onClose }: Props) {
  const { t } = useTranslation();
  const given = entryOf(site.not_applicable, group.name);
  const isExempt = given !== undefined;
  const [reason, setReason] = useState('');
  const body = { group_pid: group.pid, is_applicable: isExempt, reason };
  const save = useSave(() => send(setApplicability, { params: { pid: site.pid }, body }), {
    failure: false,
    onSuccess: onClose,
  });

  const title = `${site.name} · ${group.name}`;
  const history = attestationsAddress({
    view: 'attestation-history',
    status: 'not_applicable',
    hotel: site.pid,
    group: group.pid,
  });
  const explanation = (
    <div>
      <Text style={{ overflowWrap: 'anywhere', whiteSpace: 'pre-line' }}>
        {t('manualCell.because', { reason: given?.reason })}
      </Text>
      <Button component={Link} to={history} variant="default" size="xs" mt="sm">
        {t('attestations.views.attestation-history')}
      </Button>
    </div>
  );
  if (!isEditable) {
    return (
      <Dialog title={title} onClose={onClose}>
        {explanation}
      </Dialog>
    );
  }

  return (
    <FormModal
      title={title}
      submitLabel={isExempt ? t('manualCell.apply') : t('manualCell.exempt')}
      action={save}
      canSubmit={isExempt || reason.trim() !== ''}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      {isExempt ? (
        explanation
      ) : (
        <Textarea
          data-autofocus
          required
          label={t('manualCell.reason')}
          description={t('manualCell.reasonHint')}
          rows={3}
          maxLength={LONGEST_EXEMPTION_REASON}
          value={reason}
          onChange={(event) => setReason(event.currentTarget.value)}
        />
      )}
    </FormModal>
  );
}
