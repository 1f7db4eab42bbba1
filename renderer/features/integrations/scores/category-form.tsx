import { Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { CategoryWeights } from '#contract/calls/weights.ts';
import { AXES, type Axis, type BuiltInSource } from '#contract/catalogue/index.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { type AxisValues, saveCategory } from './core-edit.ts';
import { EditPreview } from './edit-preview.tsx';
import { AxisInputs, axisValuesIn, type Typed } from './percent-input.tsx';

interface Props {
  source: BuiltInSource;
  saved: CategoryWeights;
  onClose: () => void;
}

export function CategoryForm({ source, saved, onClose }: Props) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<Record<Axis, Typed>>(saved);
  const values = axisValuesIn(typed);
  const edited = values && { category: saved.category, ...values };
  const editOf = useEdit<AxisValues>(Object.fromEntries(AXES.map((axis) => [axis, t(`axes.${axis}`)])));
  const reason = useWeightReason();
  const store = (wanted: AxisValues) =>
    saveCategory(
      source,
      saved.category,
      (current) => editOf({ loaded: saved, edited: wanted, current }),
      reason.sent,
    );
  const save = useAction(store, {
    success: t('scoreEdit.saved'),
    failure: false,
    onSuccess: onClose,
  });

  return (
    <FormModal
      title={t('scoreEdit.title')}
      action={save}
      failure={t('scoreEdit.failed')}
      canSubmit={edited !== undefined}
      onSubmit={() => values && save.mutate(values)}
      onClose={onClose}
    >
      <TextInput
        label={t('weights.category')}
        value={saved.category.toLowerCase()}
        readOnly
        variant="filled"
      />
      <AxisInputs
        takesFocus
        values={typed}
        labelOf={(axis) => `${t(`axes.${axis}`)} (${t(`weights.letters.${axis}`)})`}
        onChange={setTyped}
      />
      <Text size="xs" c="dimmed">
        {t('scoreEdit.explanation')}
      </Text>
      <WeightReasonInput reason={reason} />
      {edited && AXES.some((axis) => edited[axis] !== saved[axis]) && (
        <EditPreview edit={{ source, scores_weights: { scores_weight: [edited] } }} />
      )}
    </FormModal>
  );
}
