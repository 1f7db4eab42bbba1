import { Badge, Button, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { type Attestation, type AttestationStatus, decideAttestation } from '#contract/calls/attestations.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { wordDecision, wordSubmission } from '#renderer/shared/attestations/words.ts';
import { BusyButton, ignoreSecondClick } from '#renderer/shared/components/busy-button.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import { Subject } from './card-list.tsx';
import { FileList } from './file-list.tsx';
import classes from './lists.module.css';

const COLORS: Record<AttestationStatus, string> = {
  waiting: 'accent',
  approved: 'green',
  rejected: 'red',
  withdrawn: 'gray',
  lapsed: 'gray',
};

interface Props {
  attestation: Attestation;
  onReject: (attestation: Attestation) => void;
}

function Decisions({ attestation, onReject }: Props) {
  const { t } = useTranslation();
  const { pid, name, property_name: hotel } = attestation;
  const approve = useAction(
    () => send(decideAttestation, { params: { pid }, body: { status: 'approved' } }),
    {
      success: t('attestations.decide.approved', { name, hotel }),
      failure: t('attestations.decide.notApproved'),
    },
  );
  return (
    <div className={classes.end}>
      <Button variant="default" onClickCapture={ignoreSecondClick} onClick={() => onReject(attestation)}>
        {t('attestations.decide.reject')}
      </Button>
      <BusyButton loading={approve.isPending || approve.isSuccess} onClick={() => approve.mutate()}>
        {t('attestations.decide.approve')}
      </BusyButton>
    </div>
  );
}

function Outcome({ attestation }: Pick<Props, 'attestation'>) {
  const { t } = useTranslation();
  const { status, reason, is_self_approved } = attestation;
  return (
    <Stack gap={4} align="flex-start">
      <Badge color={COLORS[status]}>{t(`attestations.statuses.${status}`)}</Badge>
      {reason && <Text size="sm">{reason}</Text>}
      <Text size="xs" c="dimmed">
        {wordDecision(attestation)}
      </Text>
      {is_self_approved && <Badge color="yellow">{t('attestations.selfApproved')}</Badge>}
    </Stack>
  );
}

export function SubmissionCard({ attestation, onReject }: Props) {
  const { t } = useTranslation();
  const { quest_pid, status, note, files, valid_until, may_decide } = attestation;
  const date = formatDate(valid_until);
  const facts = [
    quest_pid !== null && t('attestations.quest'),
    wordSubmission(attestation),
    valid_until &&
      (status === 'waiting'
        ? t('attestations.wouldCount', { date })
        : t('attestations.approvedUntil', { date })),
  ];
  return (
    <>
      <div>
        <Subject {...attestation} />
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join('\n')}
        </Text>
      </div>
      <Stack gap={6}>
        {note && <Text size="sm">{note}</Text>}
        <FileList files={files} />
      </Stack>
      {may_decide ? (
        <Decisions attestation={attestation} onReject={onReject} />
      ) : (
        <Outcome attestation={attestation} />
      )}
    </>
  );
}
