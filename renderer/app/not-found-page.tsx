import { Button, Card } from '@mantine/core';
import { IconMapQuestion } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation } from 'react-router-dom';
import { Page } from '#renderer/shared/components/page.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';

export function NotFoundPage() {
  const { t } = useTranslation();
  const { pathname } = useLocation();
  return (
    <Page title={t('shell.notFound.title')}>
      <Card flex={1}>
        <Empty
          icon={IconMapQuestion}
          title={t('shell.notFound.message')}
          hint={pathname}
          action={
            <Button component={Link} to="/">
              {t('shell.goHome')}
            </Button>
          }
        />
      </Card>
    </Page>
  );
}
