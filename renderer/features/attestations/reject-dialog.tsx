import { Textarea } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Attestation, decideAttestation, LONGEST_REJECTION } from '#contract/calls/attestations.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { Subject } from './card-list.tsx';

export function RejectDialog({ attestation, onClose }: { attestation: Attestation; onClose: () => void }) {
  const { t } = useTranslation();
  const [reason, setReason] = useState('');
  const { pid, name, property_name: hotel } = attestation;
  const reject = useAction(
    () => send(decideAttestation, { params: { pid }, body: { status: 'rejected', reason } }),
    { success: t('attestations.decide.rejected', { name, hotel }), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('attestations.decide.rejectTitle')}
      submitLabel={t('attestations.decide.reject')}
      canSubmit={reason.trim() !== ''}
      action={reject}
      onSubmit={() => reject.mutate()}
      onClose={onClose}
    >
      <div style={{ overflowWrap: 'anywhere' }}>
        <Subject {...attestation} />
      </div>
      <Textarea
        data-autofocus
        required
        label={t('attestations.columns.reason')}
        description={t('attestations.decide.reasonHint', { name: attestation.submitted_by })}
        rows={3}
        maxLength={LONGEST_REJECTION}
        value={reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
    </FormModal>
  );
}
