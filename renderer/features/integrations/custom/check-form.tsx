import { SimpleGrid, Stack } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type CheckFields, NEW_CHECK, type OwnCheck, type OwnSource } from '#contract/calls/own-sources.ts';
import { AXES } from '#contract/catalogue/index.ts';
import { isSame } from '#renderer/shared/api/edits.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { formatDecimal } from '#renderer/shared/format.ts';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { CheckBasics, CheckWeighing, type TypedCheck, weighingIn } from './check-fields.tsx';
import { presentCheck, saveChange } from './definition.ts';
import { GuardedForm } from './guarded-form.tsx';
import { SourcePreview } from './source-preview.tsx';

/** It counts from the start, unlike one whose values are all 0. */
const BLANK: CheckFields = { ...NEW_CHECK, name: '', kind: 'share', compliance: 20 };

/** No name changes a score, so the preview need not wait for one. */
const PREVIEWED_NAME = 'The check that is being added';

function useCheckEdit() {
  const { t } = useTranslation();
  return useEdit<CheckFields>(
    {
      ...Object.fromEntries(AXES.map((axis) => [axis, t(`axes.${axis}`)])),
      name: t('ownSources.name'),
      weight: t('shares.weight'),
      severity: t('ownChecks.severity'),
      steps: t('ownChecks.steps'),
    },
    ({ weight, severity }) => ({ weight: formatDecimal(weight), severity: t(`severities.${severity}`) }),
  );
}

interface Props {
  source: OwnSource;
  /** As it was when the form opened. Without it, the form adds one. */
  check?: OwnCheck;
  onClose: () => void;
}

export function CheckForm({ source, check, onClose }: Props) {
  const { t } = useTranslation();
  const loaded = check ?? BLANK;
  const [typed, setTyped] = useState<TypedCheck>(loaded);
  const change = (changes: Partial<TypedCheck>) => setTyped({ ...typed, ...changes });
  const name = typed.name.trim();
  const weighing = weighingIn(typed);
  const erasesNames = typed.counts_only && check?.counts_only === false;
  const reason = useWeightReason();
  const editOf = useCheckEdit();

  const editOver = (current: OwnSource, edited: CheckFields) =>
    check ? { pid: check.pid, ...editOf({ loaded, edited, current: presentCheck(current, check) }) } : edited;
  const save = useAction(
    (edited: CheckFields) =>
      saveChange(source.pid, (current) => ({ check: editOver(current, edited), ...reason.sent })),
    { success: t('ownChecks.saved'), failure: false, onSuccess: onClose },
  );
  const previewed = check
    ? { pid: check.pid, counts_only: typed.counts_only }
    : { name: PREVIEWED_NAME, kind: typed.kind };

  return (
    <GuardedForm
      title={check ? t('ownChecks.edit') : t('ownChecks.add')}
      size={920}
      action={save}
      failure={t('ownChecks.saveFailed', { name: check?.name ?? save.variables?.name })}
      submitLabel={erasesNames ? t('ownChecks.eraseAndSave') : undefined}
      isEdited={!isSame(typed, loaded)}
      canSubmit={name !== '' && weighing !== undefined}
      onSubmit={() => weighing && save.mutate({ ...typed, ...weighing, name })}
      onClose={onClose}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl" verticalSpacing="sm">
        <Stack gap="sm">
          <CheckBasics typed={typed} onChange={change} isNew={!check} erasesNames={erasesNames} />
        </Stack>
        <Stack gap="sm">
          <CheckWeighing typed={typed} onChange={change} />
          <WeightReasonInput reason={reason} />
          {weighing && <SourcePreview pid={source.pid} change={{ check: { ...previewed, ...weighing } }} />}
        </Stack>
      </SimpleGrid>
    </GuardedForm>
  );
}
