import { Paper, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { acknowledgeFinding, LONGEST_NOTE } from '#contract/calls/acknowledgements.ts';
import type { Spell } from '#contract/calls/findings.ts';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { FormModal } from '../components/form-modal.tsx';
import { findingLine } from './finding-line.ts';

export function AcknowledgeDialog({ spell, onClose }: { spell: Spell; onClose: () => void }) {
  const { t } = useTranslation();
  const [note, setNote] = useState('');
  const acknowledge = useAction(
    () => send(acknowledgeFinding, { params: { pid: spell.pid }, body: { note } }),
    { success: t('acknowledgement.done'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('acknowledgement.title')}
      submitLabel={t('acknowledgement.action')}
      action={acknowledge}
      onSubmit={() => acknowledge.mutate()}
      onClose={onClose}
    >
      <Paper withBorder p="sm" radius="md" style={{ overflowWrap: 'anywhere' }}>
        <Text fw={600}>{spell.hotel.name}</Text>
        <Text size="sm">{findingLine(spell)}</Text>
      </Paper>
      <Text size="sm">{t('acknowledgement.effect')}</Text>
      <Textarea
        data-autofocus
        label={t('acknowledgement.note')}
        placeholder={t('acknowledgement.example')}
        rows={3}
        maxLength={LONGEST_NOTE}
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
      />
    </FormModal>
  );
}
