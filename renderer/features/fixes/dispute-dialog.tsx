import { Radio, Stack, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DISPUTE_KINDS, LONGEST_REASON, openDispute, type DisputeKind } from '#contract/calls/disputes.ts';
import type { Finding } from '#contract/calls/findings.ts';
import type { Property } from '#contract/calls/properties.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { addDays, today } from '#renderer/shared/days.ts';
import { nameOf } from './jobs.ts';

interface Props {
  hotel: Property;
  finding: Finding;
  onClose: () => void;
}

export function DisputeDialog({ hotel, finding, onClose }: Props) {
  const { t } = useTranslation();
  const [kind, setKind] = useState<DisputeKind>(
    finding.can_be_false_positive ? 'false_positive' : 'accepted_risk',
  );
  const [reason, setReason] = useState('');
  const [expiry, setExpiry] = useState<string | null>(null);
  const isRisk = kind === 'accepted_risk';

  const body = { finding_id: finding.id, kind, reason, expires_on: isRisk ? expiry : null };
  const ask = useAction(() => send(openDispute, { params: { pid: hotel.pid }, body }), {
    success: t('disputes.sent'),
    failure: false,
    onSuccess: onClose,
  });

  return (
    <FormModal
      title={t('disputes.askTitle')}
      submitLabel={t('disputes.send')}
      canSubmit={reason.trim() !== '' && (!isRisk || expiry !== null)}
      action={ask}
      onSubmit={() => ask.mutate()}
      onClose={onClose}
    >
      <Text fw={600} style={{ overflowWrap: 'anywhere' }}>
        {wordCriterion(t, finding)} · {nameOf(finding)}
      </Text>
      <Radio.Group label={t('disputes.kind')} value={kind} onChange={setKind}>
        <Stack gap="xs" mt={6}>
          {DISPUTE_KINDS.map((option) => (
            <Radio
              key={option}
              value={option}
              label={t(`disputes.kinds.${option}`)}
              description={t(`disputes.kindHints.${option}`)}
              disabled={option === 'false_positive' && !finding.can_be_false_positive}
            />
          ))}
        </Stack>
      </Radio.Group>
      <Textarea
        data-autofocus
        required
        label={t('disputes.reason')}
        description={t('disputes.reasonHint')}
        rows={3}
        maxLength={LONGEST_REASON}
        value={reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
      {isRisk && (
        <DayInput
          required
          minDate={addDays(today(), 1)}
          label={t('disputes.expiry')}
          description={t('disputes.expiryHint')}
          value={expiry}
          onChange={setExpiry}
        />
      )}
    </FormModal>
  );
}
