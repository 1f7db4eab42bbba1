import { Checkbox, Text, Textarea, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  createManualGroup,
  listManualGroups,
  manualGroupCriterion,
  LONGEST_GROUP_DESCRIPTION,
  LONGEST_GROUP_NAME,
  type ManualGroup,
  updateManualGroup,
} from '#contract/calls/manual-entries.ts';
import { AXES, type Axis } from '#contract/catalogue/index.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { EditPreview } from '../scores/edit-preview.tsx';
import { AxisInputs, axisValuesIn, type Typed } from '../scores/percent-input.tsx';
import { TermsFields, useTerms } from './terms-fields.tsx';

type Wording = Pick<ManualGroup, 'name' | 'description'>;

function WordingFields({ value, onChange }: { value: Wording; onChange: (value: Wording) => void }) {
  const { t } = useTranslation();
  return (
    <>
      <TextInput
        data-autofocus
        label={t('integrations.columns.name')}
        maxLength={LONGEST_GROUP_NAME}
        value={value.name}
        onChange={(event) => onChange({ ...value, name: event.currentTarget.value })}
      />
      <Textarea
        label={t('manualGroups.descriptionField')}
        rows={2}
        maxLength={LONGEST_GROUP_DESCRIPTION}
        value={value.description}
        onChange={(event) => onChange({ ...value, description: event.currentTarget.value })}
      />
    </>
  );
}

export function NewGroupForm({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [wording, setWording] = useState({ name: '', description: '' });
  const terms = useTerms();
  const reason = useWeightReason();
  const body = { ...wording, ...terms.sent, ...reason.sent };
  const create = useAction(() => send(createManualGroup, { body }), {
    success: t('manualGroups.created'),
    failure: false,
    onSuccess: onClose,
  });

  return (
    <FormModal
      title={t('manualGroups.new')}
      action={create}
      failure={t('manualGroups.createFailed')}
      canSubmit={terms.isValid}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <WordingFields value={wording} onChange={setWording} />
      <TermsFields terms={terms} />
      <Text size="xs" c="dimmed">
        {t('manualGroups.newHint')}
      </Text>
      <WeightReasonInput reason={reason} />
    </FormModal>
  );
}

const wholeNumber = (typed: Typed) => Math.trunc(Number(typed)) || 0;

const fieldsOf = (group: ManualGroup) => ({
  name: group.name,
  description: group.description ?? '',
  deduct_score: group.deduct_score,
  awareness_score: group.awareness_score,
  compliance_score: group.compliance_score,
  experience_score: group.experience_score,
});

export function EditGroupForm({ group, onClose }: { group: ManualGroup; onClose: () => void }) {
  const { t } = useTranslation();
  const [wording, setWording] = useState({ name: group.name, description: group.description ?? '' });
  const [deducts, setDeducts] = useState(group.deduct_score);
  const [typed, setTyped] = useState<Record<Axis, Typed>>({
    awareness: group.awareness_score,
    compliance: group.compliance_score,
    experience: group.experience_score,
  });
  const terms = useTerms(group, deducts);
  const reason = useWeightReason();

  const body = {
    ...wording,
    ...terms.sent,
    deduct_score: deducts,
    awareness_score: wholeNumber(typed.awareness),
    compliance_score: wholeNumber(typed.compliance),
    experience_score: wholeNumber(typed.experience),
  };
  const editOf = useEdit<typeof body>({
    name: t('integrations.columns.name'),
    description: t('manualGroups.descriptionField'),
    validity_days: t('manualTerms.validity'),
    ...Object.fromEntries(AXES.map((axis) => [`${axis}_score`, t(`manualGroups.scores.${axis}`)])),
  });
  async function store() {
    const current = (await send(listManualGroups)).groups.find(({ pid }) => pid === group.pid);
    if (!current) throw new Error(t('problems.no_such_group'));
    const edit = editOf({
      loaded: { ...fieldsOf(group), ...terms.fieldsOf(group) },
      edited: body,
      current: { ...fieldsOf(current), ...terms.fieldsOf(current) },
    });
    await send(updateManualGroup, { params: { pid: group.pid }, body: { ...edit, ...reason.sent } });
  }
  const update = useAction(store, {
    success: t('manualGroups.updated'),
    failure: false,
    onSuccess: onClose,
  });

  const values = axisValuesIn(typed);
  const isReweighed =
    deducts !== group.deduct_score || AXES.some((axis) => body[`${axis}_score`] !== group[`${axis}_score`]);

  return (
    <FormModal
      title={t('manualGroups.edit')}
      size={500}
      action={update}
      failure={t('manualGroups.updateFailed')}
      canSubmit={terms.isValid}
      onSubmit={update.mutate}
      onClose={onClose}
    >
      <WordingFields value={wording} onChange={setWording} />
      <AxisInputs values={typed} labelOf={(axis) => t(`manualGroups.scores.${axis}`)} onChange={setTyped} />
      <Text size="xs" c="dimmed">
        {t('scoreEdit.explanation')}
      </Text>
      <Checkbox
        label={t('manualGroups.deduct')}
        description={deducts ? t('manualGroups.deductsWhenOn') : t('manualGroups.earnsWhenOn')}
        checked={deducts}
        onChange={(event) => setDeducts(event.currentTarget.checked)}
      />
      <TermsFields terms={terms} />
      {(isReweighed || wording.name !== group.name) && <WeightReasonInput reason={reason} />}
      {values && isReweighed && (
        <EditPreview
          edit={{
            source: 'manualEntries',
            scores_weights: { scores_weight: [{ category: group.name, ...values }] },
            scores: { [manualGroupCriterion(group.pid)]: deducts ? -1 : 1 },
          }}
        />
      )}
    </FormModal>
  );
}
