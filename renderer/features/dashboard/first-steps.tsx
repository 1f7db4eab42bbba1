import { Alert, Button, Group } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { useCan } from '#renderer/shared/api/permissions.ts';

const STEPS = {
  addHotel: { to: '/properties/new', permission: 'hotels.manage' },
  connect: { to: '/api', permission: 'settings.edit' },
} as const;

/** Says why there is no score, and what leads to one. */
export function FirstSteps({ hasHotels }: { hasHotels: boolean }) {
  const { t } = useTranslation();
  const can = useCan();
  const step = hasHotels ? 'connect' : 'addHotel';
  const { to, permission } = STEPS[step];
  return (
    <Alert
      role="note"
      py="sm"
      flex="none"
      icon={<IconFlag size={18} aria-hidden />}
      title={t('dashboard.empty.title')}
    >
      <Group justify="space-between" gap="xs">
        <span>{can(permission) ? t(`dashboard.empty.${step}.hint`) : t('dashboard.empty.askAdmin')}</span>
        {can(permission) && (
          <Button component={Link} to={to} size="xs">
            {t(`dashboard.empty.${step}.action`)}
          </Button>
        )}
      </Group>
    </Alert>
  );
}
