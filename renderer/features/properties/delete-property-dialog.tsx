import { useTranslation } from 'react-i18next';
import { deleteProperty, type Property } from '#contract/calls/properties.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';

export function DeletePropertyDialog({ property, onClose }: { property: Property; onClose: () => void }) {
  const { t } = useTranslation();
  const remove = useAction(() => send(deleteProperty, { params: { pid: property.pid } }), {
    success: t('properties.deleted'),
    onSuccess: onClose,
  });
  return (
    <ConfirmDialog
      title={t('properties.delete')}
      message={t('properties.confirmDelete', { siteName: property.name })}
      busy={remove.isPending}
      onConfirm={remove.mutate}
      onClose={onClose}
    />
  );
}
