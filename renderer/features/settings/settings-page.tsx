import { Button, Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { DesktopCalls } from '#contract/bridge.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { useHostState } from '#renderer/shared/host/host-state.ts';
import { NoKeyringNotice } from '#renderer/shared/host/no-keyring-notice.tsx';
import { AppearanceSection } from './appearance-section.tsx';
import { BackgroundSection } from './background-section.tsx';
import { ServerSection } from './server-section.tsx';
import { Setting } from './setting.tsx';
import { WebhooksSection } from './webhooks-section.tsx';

function ReportsSection({ desktop }: { desktop: DesktopCalls }) {
  const { t } = useTranslation();
  const { reportFolder } = useHostState();
  return (
    <Section title={t('settings.reports')} pb={4}>
      <Setting name={t('settings.reportFolder')} detail={reportFolder}>
        <Button variant="default" onClick={() => void desktop.chooseReportFolder()}>
          {t('settings.chooseFolder')}
        </Button>
      </Setting>
    </Section>
  );
}

export function SettingsPage() {
  const { t } = useTranslation();
  const { desktop } = bridge;
  return (
    <Page title={t('navigation.settings')}>
      <Stack maw={820}>
        <NoKeyringNotice />
        <AppearanceSection />
        {desktop && <BackgroundSection desktop={desktop} />}
        {desktop && <ReportsSection desktop={desktop} />}
        <WebhooksSection />
        <ServerSection />
      </Stack>
    </Page>
  );
}
