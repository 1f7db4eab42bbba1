import { Paper, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { decideDispute, LONGEST_REASON } from '#contract/calls/disputes.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import type { Deciding } from './columns.tsx';
import { faultOf, joined, requestOf } from './words.ts';

export function DecisionDialog({ dispute, decision, onClose }: Deciding & { onClose: () => void }) {
  const { t } = useTranslation();
  const [note, setNote] = useState('');
  const decide = useAction(
    () => send(decideDispute, { params: { pid: dispute.pid }, body: { status: decision, note } }),
    { success: t('disputes.decided'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t(`disputes.questions.${decision}`)}
      submitLabel={t(`disputes.decisions.${decision}`)}
      action={decide}
      onSubmit={() => decide.mutate()}
      onClose={onClose}
    >
      <Paper withBorder p="sm" radius="md" style={{ overflowWrap: 'anywhere' }}>
        <Text fw={600}>{joined(dispute.property_name, dispute.subject)}</Text>
        <Text size="sm" c="dimmed">
          {faultOf(t, dispute)}
        </Text>
        <Text size="sm" fw={600} mt="xs">
          {requestOf(t, dispute)}
        </Text>
        <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
          {t('disputes.quote', { name: dispute.asked_by, reason: dispute.reason })}
        </Text>
      </Paper>
      <Text size="sm">{t(`disputes.effects.${decision}.${dispute.kind}`)}</Text>
      <Textarea
        data-autofocus
        label={t('disputes.note')}
        rows={2}
        maxLength={LONGEST_REASON}
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
      />
    </FormModal>
  );
}
