import { NumberInput, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  type FindingSettings,
  getFindingSettings,
  MOST_DUE_DAYS,
  updateFindingSettings,
} from '#contract/calls/finding-settings.ts';
import { SEVERITIES, type Severity } from '#contract/catalogue/index.ts';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { useEdit } from '../api/use-edit.ts';
import { FormModal } from '../components/form-modal.tsx';

const fieldOf = (severity: Severity) => `${severity}_days` as const;

const wordEach = (word: (severity: Severity) => string) =>
  Object.fromEntries(SEVERITIES.map((severity) => [fieldOf(severity), word(severity)]));

export function DueDaysDialog({ loaded, onClose }: { loaded: FindingSettings; onClose: () => void }) {
  const { t } = useTranslation();
  const [edited, setEdited] = useState(loaded);
  const editOf = useEdit<FindingSettings>(
    wordEach((severity) => t(`dueDays.fields.${severity}`)),
    (values) => wordEach((severity) => String(values[fieldOf(severity)] ?? t('dueDays.never'))),
  );
  const save = useAction(
    async () => {
      const current = await send(getFindingSettings);
      await send(updateFindingSettings, { body: editOf({ loaded, edited, current }) });
    },
    { success: t('dueDays.saved'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('dueDays.title')}
      action={save}
      failure={t('dueDays.failed')}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <Text size="sm">{t('dueDays.explanation')}</Text>
      {SEVERITIES.map((severity, index) => (
        <NumberInput
          key={severity}
          label={t(`dueDays.fields.${severity}`)}
          description={t(`dueDays.covers.${severity}`)}
          placeholder={t('dueDays.never')}
          min={0}
          max={MOST_DUE_DAYS}
          clampBehavior="none"
          allowNegative={false}
          allowDecimal={false}
          hideControls
          data-autofocus={index === 0 || undefined}
          value={edited[fieldOf(severity)] ?? ''}
          onChange={(typed) =>
            setEdited({ ...edited, [fieldOf(severity)]: typed === '' ? null : Number(typed) })
          }
        />
      ))}
    </FormModal>
  );
}
