import { Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Duty, LONGEST_NOTE, submitAttestation } from '#contract/calls/attestations.ts';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { FormModal } from '../components/form-modal.tsx';
import classes from './attestations.module.css';
import { Rejection } from './duty-standing.tsx';
import { FilesField } from './files-field.tsx';
import { type Upload, useUploads } from './use-uploads.ts';

/** Why it cannot be submitted yet. A file that failed is never left out in silence. */
function obstacleOf(uploads: Upload[], { asks_evidence }: Duty) {
  if (uploads.some(({ error }) => error)) return 'failed';
  if (uploads.some(({ stored }) => !stored)) return 'uploading';
  return asks_evidence && uploads.length === 0 ? 'noFile' : undefined;
}

export function SubmitDialog({ duty, onClose }: { duty: Duty; onClose: () => void }) {
  const { t } = useTranslation();
  const { property_pid: pid, group_pid, quest_pid, validity_days, latest } = duty;
  const [note, setNote] = useState(latest?.status === 'rejected' ? latest.note : '');
  const uploads = useUploads(pid);
  const obstacle = obstacleOf(uploads.all, duty);

  const file_pids = uploads.all.flatMap(({ stored }) => stored?.pid ?? []);
  const submit = useAction(
    () => send(submitAttestation, { params: { pid }, body: { group_pid, quest_pid, note, file_pids } }),
    { success: t('attestations.submit.sent'), failure: false, onSuccess: onClose },
  );

  function cancel() {
    if (!submit.isPending) uploads.abandonAll();
    onClose();
  }

  const effect = validity_days
    ? t('attestations.submit.countsFor', { count: validity_days })
    : t('attestations.submit.counts');
  return (
    <FormModal
      title={duty.name}
      submitLabel={t('attestations.submit.send')}
      canSubmit={!obstacle}
      action={submit}
      onSubmit={() => submit.mutate()}
      onClose={cancel}
    >
      <div className={classes.words}>
        <Text size="sm" fw={600}>
          {duty.property_name}
        </Text>
        <Text size="sm">{duty.description}</Text>
      </div>
      <Rejection duty={duty} />
      <Textarea
        data-autofocus
        label={t('attestations.note')}
        description={t('attestations.submit.noteHint')}
        rows={3}
        maxLength={LONGEST_NOTE}
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
      />
      <FilesField uploads={uploads} isRequired={duty.asks_evidence} />
      <Text size="sm" c="dimmed" aria-live="polite">
        {obstacle ? t(`attestations.submit.obstacles.${obstacle}`) : effect}
      </Text>
    </FormModal>
  );
}
