import { Alert, Button, Group } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { useMe } from '#renderer/shared/api/me.ts';

const ADMIN_STEPS = { addHotel: '/properties/new', connect: '/api' };

/** Says why there is no score, and what leads to one. */
export function FirstSteps({ hasHotels }: { hasHotels: boolean }) {
  const { t } = useTranslation();
  const isAdmin = useMe().is_admin;
  const step = hasHotels ? 'connect' : 'addHotel';
  return (
    <Alert
      role="note"
      py="sm"
      flex="none"
      icon={<IconFlag size={18} aria-hidden />}
      title={t('dashboard.empty.title')}
    >
      <Group justify="space-between" gap="xs">
        <span>{isAdmin ? t(`dashboard.empty.${step}.hint`) : t('dashboard.empty.askAdmin')}</span>
        {isAdmin && (
          <Button component={Link} to={ADMIN_STEPS[step]} size="xs">
            {t(`dashboard.empty.${step}.action`)}
          </Button>
        )}
      </Group>
    </Alert>
  );
}
