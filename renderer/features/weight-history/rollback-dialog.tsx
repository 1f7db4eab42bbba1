import { Alert, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { previewRollback, rollBackWeights, type RollbackPreview } from '#contract/calls/weight-history.ts';
import { wordSetting } from '#contract/weight-words.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { MovesPreview } from '#renderer/shared/weights/moves-preview.tsx';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { Differences } from './differences.tsx';

function Plan({ restores, edited_since, kept }: RollbackPreview) {
  const { t } = useTranslation();
  if (restores.length === 0) return <Text size="sm">{t('problems.nothing_to_roll_back')}</Text>;
  return (
    <>
      <Text size="sm">{t('rollback.restores')}</Text>
      <Differences differences={restores} />
      {edited_since.length > 0 && (
        <Alert color="yellow" py="xs">
          {t('rollback.editedSince', {
            count: edited_since.length,
            settings: edited_since.map((one) => wordSetting(t, one)).join(', '),
          })}
        </Alert>
      )}
      {kept.length > 0 && (
        <>
          <Text size="sm">{t('rollback.kept')}</Text>
          <Differences differences={kept} />
        </>
      )}
    </>
  );
}

export function RollbackDialog({ version, onClose }: { version: number; onClose: () => void }) {
  const { t } = useTranslation();
  const reason = useWeightReason();
  const preview = useCall(previewRollback, { params: { version } }, { staleTime: 0 });
  const plan = preview.data;
  const save = useAction(
    (current_version: number) =>
      send(rollBackWeights, { params: { version }, body: { ...reason.sent, current_version } }),
    { success: t('rollback.done'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('rollback.title', { version })}
      size="lg"
      action={save}
      failure={t('rollback.failed')}
      submitLabel={t('rollback.action')}
      canSubmit={Boolean(plan?.restores.length && reason.sent.reason)}
      onSubmit={() => plan && save.mutate(plan.current_version)}
      onClose={onClose}
    >
      <Loaded query={preview}>
        {(loaded) => (
          <>
            <Plan {...loaded} />
            <MovesPreview query={preview} />
          </>
        )}
      </Loaded>
      <WeightReasonInput reason={reason} required data-autofocus />
    </FormModal>
  );
}
