import { Card, SimpleGrid } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { BuiltInSource } from '#contract/catalogue/index.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { saveScoringWeight, type ScoringWeight } from './core-edit.ts';
import { EditPreview } from './edit-preview.tsx';
import { percentIn, PercentInput, type Typed } from './percent-input.tsx';
import { SourceShares } from './source-shares.tsx';

interface Props {
  source: BuiltInSource;
  saved: number;
  onClose: () => void;
}

export function ScoringWeightForm({ source, saved, onClose }: Props) {
  const { t } = useTranslation();
  const knowsAllSources = useFeature('core-weights');
  const [typed, setTyped] = useState<Typed>(saved);
  const weight = percentIn(typed);
  // `saved` follows the server while the dialog is open.
  const [loaded] = useState({ api_scoring_weight: saved });
  const label = t('shares.weightOf', { source: t(`sources.${source}`) });
  const editOf = useEdit<ScoringWeight>({ api_scoring_weight: label });
  const reason = useWeightReason();
  const store = (api_scoring_weight: number) =>
    saveScoringWeight(
      source,
      (current) => editOf({ loaded, edited: { api_scoring_weight }, current }),
      reason.sent,
    );
  const save = useAction(store, {
    success: t('scoreEdit.saved'),
    failure: false,
    onSuccess: onClose,
  });

  return (
    <FormModal
      title={t('shares.change')}
      size={knowsAllSources ? 'xl' : 'md'}
      action={save}
      failure={t('scoreEdit.failed')}
      canSubmit={weight !== undefined}
      onSubmit={() => weight !== undefined && save.mutate(weight)}
      onClose={onClose}
    >
      <PercentInput
        data-autofocus
        label={label}
        description={t('shares.explanation')}
        value={typed}
        onChange={setTyped}
      />
      <WeightReasonInput reason={reason} />
      {knowsAllSources && (
        <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'start' }}>
          <Card padding={0}>
            <SourceShares source={source} weight={weight} />
          </Card>
          <EditPreview edit={{ source, api_scoring_weight: weight ?? saved }} />
        </SimpleGrid>
      )}
    </FormModal>
  );
}
