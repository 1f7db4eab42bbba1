import { Card, SimpleGrid } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { isSame } from '#renderer/shared/api/edits.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { percentIn } from '../scores/percent-input.tsx';
import { SourceShares } from '../scores/source-shares.tsx';
import { saveChange } from './definition.ts';
import { GuardedForm } from './guarded-form.tsx';
import { type Settings, SettingsFields, settingsIn, type TypedSettings } from './settings-fields.tsx';
import { SourcePreview } from './source-preview.tsx';

export function SettingsForm({ source, onClose }: { source: OwnSource; onClose: () => void }) {
  const { t } = useTranslation();
  const { name, api_scoring_weight, stale_after_days } = source;
  // `source` follows the server while the dialog is open.
  const [loaded] = useState({ name, api_scoring_weight, stale_after_days });
  const [typed, setTyped] = useState<TypedSettings>(loaded);
  const settings = settingsIn(typed);
  const weight = percentIn(typed.api_scoring_weight);
  const reason = useWeightReason();
  const editOf = useEdit<Settings>({
    name: t('ownSources.name'),
    api_scoring_weight: t('ownSources.weight'),
    stale_after_days: t('ownSources.staleDays'),
  });
  const save = useAction(
    (edited: Settings) =>
      saveChange(source.pid, (current) => ({ ...editOf({ loaded, edited, current }), ...reason.sent })),
    { success: t('ownSources.saved'), failure: false, onSuccess: onClose },
  );

  return (
    <GuardedForm
      title={t('ownSources.edit')}
      size="xl"
      action={save}
      failure={t('ownSources.saveFailed')}
      isEdited={!isSame(typed, loaded)}
      canSubmit={settings !== undefined}
      onSubmit={() => settings && save.mutate(settings)}
      onClose={onClose}
    >
      <SettingsFields typed={typed} onChange={(changes) => setTyped({ ...typed, ...changes })} />
      <WeightReasonInput reason={reason} />
      <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'start' }}>
        <Card padding={0}>
          <SourceShares source={source.id} weight={weight} />
        </Card>
        <SourcePreview pid={source.pid} change={{ api_scoring_weight: weight }} />
      </SimpleGrid>
    </GuardedForm>
  );
}
