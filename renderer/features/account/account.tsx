import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { ApiTokensSection } from './api-tokens-section.tsx';
import { DevicesSection } from './devices-section.tsx';
import { ProfileSection } from './profile-section.tsx';

/** `children` are the sections that other features contribute. */
export function Account({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const hasTokens = useFeature('tokens');
  return (
    <Page title={t('account.title')}>
      <Stack maw={1000}>
        <ProfileSection />
        {children}
        {hasTokens && <DevicesSection />}
        {hasTokens && <ApiTokensSection />}
      </Stack>
    </Page>
  );
}
