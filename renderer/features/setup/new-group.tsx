import { Button, Card } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { getSetup } from '#contract/calls/setup.ts';
import { useMeta } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { Empty } from '#renderer/shared/components/states.tsx';
import { Checklist } from './checklist.tsx';

/** What the dashboard shows until there is a score: the checklist for an admin, and for others whom to ask. */
export function NewGroup() {
  const { t } = useTranslation();
  const email = useMeta().support_email;
  if (useCan()(getSetup)) return <Checklist />;

  const contact = email && (
    <Button component="a" href={`mailto:${email}`} variant="default" size="xs">
      {t('setup.waiting.contact', { email })}
    </Button>
  );
  return (
    <Card>
      <Empty
        icon={IconFlag}
        title={t('setup.waiting.title')}
        hint={t('setup.waiting.hint')}
        action={contact}
      />
    </Card>
  );
}
