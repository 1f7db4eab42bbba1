import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { deleteProperty, listDependents, type Property } from '#contract/calls/properties.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { Dependents } from './dependents.tsx';
import { SaleOffer } from './sale-offer.tsx';

export function DeletePropertyDialog({ property, onClose }: { property: Property; onClose: () => void }) {
  const { t } = useTranslation();
  const params = { pid: property.pid };
  const namesDependents = useFeature('hotel-dependents');
  const hasStatus = useFeature('hotel-status');
  // Read afresh at each opening, and not reloaded with the other calls once the hotel is gone.
  const dependents = useQuery({
    queryKey: ['dependents', property.pid],
    queryFn: () => send(listDependents, { params }),
    enabled: namesDependents,
    gcTime: 0,
  });
  const remove = useAction(() => send(deleteProperty, { params }), {
    success: t('properties.deleted'),
    onSuccess: onClose,
  });

  return (
    <ConfirmDialog
      title={t('properties.delete')}
      message={t('properties.confirmDelete', { siteName: property.name })}
      busy={remove.isPending}
      canConfirm={!namesDependents || dependents.isSuccess}
      onConfirm={remove.mutate}
      onClose={onClose}
    >
      {hasStatus && <Text mt="xs">{t('hotelStatus.deleteWarning')}</Text>}
      {hasStatus && property.status !== 'sold' && <SaleOffer property={property} onSold={onClose} />}
      {namesDependents && <Loaded query={dependents}>{(answer) => <Dependents {...answer} />}</Loaded>}
    </ConfirmDialog>
  );
}
