import { Badge } from '@mantine/core';
import { IconDevices } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { revokeToken } from '#contract/calls/tokens.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { TokenTable } from './token-table.tsx';

function SignOutButton({ pid }: { pid: number }) {
  const { t } = useTranslation();
  const signOut = useAction(() => send(revokeToken, { params: { pid } }), {
    success: t('account.devices.signedOut'),
  });
  return (
    <BusyButton
      variant="default"
      size="compact-sm"
      loading={signOut.isPending}
      onClick={() => signOut.mutate()}
    >
      {t('account.devices.signOut')}
    </BusyButton>
  );
}

export function DevicesSection() {
  const { t } = useTranslation();
  return (
    <Section title={t('account.devices.title')} description={t('account.devices.description')}>
      <TokenTable
        label={t('account.devices.title')}
        kind="session"
        columns={[{ key: 'name', title: t('account.devices.device'), value: ({ name }) => name }]}
        renderAction={({ pid, is_current }) =>
          is_current ? <Badge>{t('account.devices.current')}</Badge> : <SignOutButton pid={pid} />
        }
        empty={<Empty icon={IconDevices} title={t('account.devices.empty')} />}
      />
    </Section>
  );
}
