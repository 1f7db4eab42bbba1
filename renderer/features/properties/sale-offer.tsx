import { Card, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { type Property, updateProperty } from '#contract/calls/properties.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';

/** What most people who delete a hotel want: it leaves the screens, and the past stays as it was. */
export function SaleOffer({ property: { pid, name }, onSold }: { property: Property; onSold: () => void }) {
  const { t } = useTranslation();
  const sell = useAction(() => send(updateProperty, { params: { pid }, body: { status: 'sold' } }), {
    success: t('hotelStatus.markedSold', { name }),
    onSuccess: onSold,
  });

  return (
    <Card mt="sm" padding="sm" bg="var(--mantine-primary-color-light)">
      <Text size="sm" fw={600}>
        {t('hotelStatus.offerTitle')}
      </Text>
      <Text size="sm">{t('hotelStatus.offer')}</Text>
      <BusyButton mt="xs" mr="auto" loading={sell.isPending} onClick={() => sell.mutate()}>
        {t('hotelStatus.markSold')}
      </BusyButton>
    </Card>
  );
}
