import { Button } from '@mantine/core';
import { IconListCheck } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { getSetup, SETUP_STEPS } from '#contract/calls/setup.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';

/** The dashboard drops the checklist with its first score, often before the last steps. */
export function SetupLink() {
  const { t } = useTranslation();
  const { data } = useCall(getSetup, undefined, { enabled: useCan()(getSetup) });
  if (!data || data.done.length === SETUP_STEPS.length) return null;
  return (
    <Button
      component={Link}
      to="/setup"
      variant="subtle"
      leftSection={<IconListCheck size={16} aria-hidden />}
    >
      {t('setup.link', { done: data.done.length, all: SETUP_STEPS.length })}
    </Button>
  );
}
