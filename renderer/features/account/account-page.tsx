import { Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { ApiTokensSection } from './api-tokens-section.tsx';
import { DevicesSection } from './devices-section.tsx';
import { ProfileSection } from './profile-section.tsx';

export function AccountPage() {
  const { t } = useTranslation();
  const hasTokens = useFeature('tokens');
  return (
    <Page title={t('account.title')}>
      <Stack maw={1000}>
        <ProfileSection />
        {hasTokens && <DevicesSection />}
        {hasTokens && <ApiTokensSection />}
      </Stack>
    </Page>
  );
}
