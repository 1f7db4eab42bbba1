import { Anchor, Divider, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { metaQuery } from '#renderer/shared/api/meta.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { EntryLayout } from '#renderer/shared/host/entry/entry-layout.tsx';
import { useHostState } from '#renderer/shared/host/host-state.ts';
import { NoKeyringNotice } from '#renderer/shared/host/no-keyring-notice.tsx';
import { CodeForm } from './code-form.tsx';
import { DemoButtons } from './demo-buttons.tsx';
import { SignOnAsideButton } from './sign-on-aside-button.tsx';
import { SingleSignOnButton } from './single-sign-on-button.tsx';

function Footer({ supportEmail }: { supportEmail?: string | null }) {
  const { t } = useTranslation();
  const { mode, serverAddress, isServerLocked } = useHostState();
  const { desktop } = bridge;
  // With no address set, the mail program opens for the user to name their own administrator.
  const mailto = `mailto:${supportEmail ?? `?subject=${encodeURIComponent(t('common.product'))}`}`;
  return (
    <Stack gap={4} align="center" ta="center">
      <Text size="sm" c="dimmed">
        {t('signIn.needHelp')}{' '}
        <Anchor href={mailto} inherit underline="always">
          {supportEmail ? t('signIn.contactSupportAt', { email: supportEmail }) : t('signIn.contactSupport')}
        </Anchor>
      </Text>
      {desktop && mode && (
        <Group gap={6} justify="center" fz="sm" c="dimmed">
          <span>{serverAddress ?? t(`host.modes.${mode}`)} ·</span>
          {isServerLocked ? (
            t('host.serverLocked')
          ) : (
            <Anchor component="button" inherit underline="always" onClick={() => void desktop.leaveServer()}>
              {t('host.changeServer')}
            </Anchor>
          )}
        </Group>
      )}
    </Stack>
  );
}

interface Props {
  title: string;
  description: string;
  /** The address of the user whose locked page lies behind. */
  lockedFor?: string;
}

export function SignIn({ title, description, lockedFor }: Props) {
  const { t } = useTranslation();
  const { mode } = useHostState();
  // The session may have ended because the server has new rules, which an app that stays open must learn.
  const { data: meta, isPending, isFetched } = useQuery({ ...metaQuery, refetchOnMount: 'always' });
  const isDemo = mode === 'demo' || meta?.features.includes('demo');
  // A plain v1 server announces nothing, so it is taken to have both mail and single sign-on.
  const offers = (feature: string) => meta?.version === undefined || meta.features.includes(feature);
  const offersSignOn = !isDemo && !isPending && offers('sso');
  const offersCode = isFetched && !meta?.features.includes('sso-only');

  return (
    <EntryLayout title={title} description={description} width={isDemo ? 540 : undefined}>
      {(isDemo || offersSignOn) && (
        <>
          <Stack gap="sm">
            {isDemo && <DemoButtons />}
            {offersSignOn && (lockedFor && !bridge.desktop ? <SignOnAsideButton /> : <SingleSignOnButton />)}
          </Stack>
          {offersCode && <Divider label={t('signIn.or')} />}
        </>
      )}
      {offersCode && <CodeForm hasMail={offers('mail')} knownEmail={lockedFor} />}
      {!isDemo && <NoKeyringNotice />}
      <Footer supportEmail={meta?.support_email} />
    </EntryLayout>
  );
}
