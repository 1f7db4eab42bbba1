import { Alert } from '@mantine/core';
import { IconKeyOff } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { useHostState } from './host-state.ts';

export function NoKeyringNotice() {
  const { t } = useTranslation();
  if (useHostState().canSealToken) return null;
  return (
    <Alert role="note" color="yellow" py="xs" icon={<IconKeyOff size={18} aria-hidden />}>
      {t('host.noKeyring')}
    </Alert>
  );
}
