import { Button } from '@mantine/core';
import { IconTool } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { useFeature } from '../api/meta.ts';

/** Leads to a hotel's fix list, on a server that has one. */
export function FixesLink({ hotel }: { hotel: { pid: number } }) {
  const { t } = useTranslation();
  if (!useFeature('fixes')) return null;
  return (
    <Button
      component={Link}
      to={`/fixes?hotel=${hotel.pid}`}
      variant="light"
      leftSection={<IconTool size={16} aria-hidden />}
    >
      {t('fixes.title')}
    </Button>
  );
}
