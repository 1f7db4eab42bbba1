import { Button } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Attestation, type Duty, withdrawAttestation } from '#contract/calls/attestations.ts';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { ConfirmDialog } from '../components/confirm-dialog.tsx';

function WithdrawButton({ attestation: { pid, name } }: { attestation: Attestation }) {
  const { t } = useTranslation();
  const [isAsking, setAsking] = useState(false);
  const withdraw = useAction(() => send(withdrawAttestation, { params: { pid } }), {
    success: t('attestations.withdraw.done'),
    onSuccess: () => setAsking(false),
  });
  const label = t('attestations.withdraw.button');
  return (
    <>
      <Button variant="default" onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={name}
          message={t('attestations.withdraw.question')}
          confirmLabel={label}
          busy={withdraw.isPending}
          onConfirm={withdraw.mutate}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

/** The caller opens the `SubmitDialog`, so that what is typed there outlives a change to the duty. */
export function DutyButtons({ duty, onAttest }: { duty: Duty; onAttest: (duty: Duty) => void }) {
  const { t } = useTranslation();
  if (duty.latest?.may_withdraw) return <WithdrawButton attestation={duty.latest} />;
  if (!duty.may_submit) return null;
  return (
    <Button
      variant={duty.state === 'valid' ? 'default' : 'filled'}
      leftSection={<IconCheck size={16} aria-hidden />}
      onClick={() => onAttest(duty)}
    >
      {t('quests.didIt')}
    </Button>
  );
}
