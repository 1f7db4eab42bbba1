import { Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { deleteOwnSource, type OwnCheck, type OwnSource } from '#contract/calls/own-sources.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { saveChange } from './definition.ts';
import { SourcePreview } from './source-preview.tsx';

interface Props {
  source: OwnSource;
  onClose: () => void;
}

export function DeleteCheckDialog({ source, check, onClose }: Props & { check: OwnCheck }) {
  const { t } = useTranslation();
  const reason = useWeightReason();
  const remove = useAction(
    () => saveChange(source.pid, () => ({ deletedCheck: check.pid, ...reason.sent })),
    {
      success: t('ownChecks.deleted'),
      failure: t('ownChecks.deleteFailed', { name: check.name }),
      onSuccess: onClose,
    },
  );
  return (
    <ConfirmDialog
      title={t('ownChecks.delete')}
      message={t('ownSources.confirmDelete', { name: check.name })}
      busy={remove.isPending}
      onConfirm={remove.mutate}
      onClose={onClose}
    >
      <Stack gap="sm" mt="sm">
        <SourcePreview pid={source.pid} change={{ deletedCheck: check.pid }} />
        <WeightReasonInput reason={reason} />
      </Stack>
    </ConfirmDialog>
  );
}

export function DeleteSourceDialog({ source: { pid, name }, onClose }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const reason = useWeightReason();
  async function removeAndLeave() {
    await send(deleteOwnSource, { params: { pid }, query: reason.sent });
    // Before the screen reloads, which would ask for a source that is gone.
    await navigate('/api', { replace: true });
  }
  const remove = useAction(removeAndLeave, {
    success: t('ownSources.deleted'),
    failure: t('ownSources.deleteFailed'),
  });
  return (
    <ConfirmDialog
      title={t('ownSources.delete')}
      message={t('ownSources.confirmDelete', { name })}
      busy={remove.isPending}
      onConfirm={remove.mutate}
      onClose={onClose}
    >
      <Stack gap="sm" mt="sm">
        {/* A source with no checks scores as no source does. */}
        <SourcePreview pid={pid} change={{ checks: [] }} />
        <WeightReasonInput reason={reason} />
      </Stack>
    </ConfirmDialog>
  );
}
