import { Alert, Badge, Group } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Property } from '#contract/calls/properties.ts';

/** Marks the dashboard of a hotel that is closed or sold. */
export function StatusNote({ hotel: { status = 'open' } }: { hotel: Property }) {
  const { t } = useTranslation();
  if (status === 'open') return null;
  return (
    <Alert role="note" color="gray" py={8} flex="none">
      <Group gap="xs" wrap="nowrap">
        <Badge color="dark" variant="filled" flex="none">
          {t(`hotelStatus.names.${status}`)}
        </Badge>
        {t(`dashboard.status.${status}`)}
      </Group>
    </Alert>
  );
}
