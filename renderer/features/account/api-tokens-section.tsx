import { Button } from '@mantine/core';
import { IconKey, IconPlus } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { revokeToken, type TokenRecord } from '#contract/calls/tokens.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { NewTokenDialog } from '#renderer/shared/tokens/new-token-dialog.tsx';
import { wordAccess } from '#renderer/shared/tokens/token-access.ts';
import { TokenTable } from './token-table.tsx';

export function ApiTokensSection() {
  const { t } = useTranslation();
  const [isCreating, setCreating] = useState(false);
  const [toRevoke, setToRevoke] = useState<TokenRecord>();
  const revoke = useAction((pid: number) => send(revokeToken, { params: { pid } }), {
    success: t('account.tokens.revoked'),
    onSuccess: () => setToRevoke(undefined),
  });

  return (
    <Section
      title={t('account.tokens.title')}
      description={t('account.tokens.description')}
      actions={
        <Button
          variant="default"
          leftSection={<IconPlus size={16} aria-hidden />}
          onClick={() => setCreating(true)}
        >
          {t('account.tokens.new')}
        </Button>
      }
    >
      <TokenTable
        label={t('account.tokens.title')}
        kind="api"
        columns={[
          { key: 'name', title: t('account.name'), value: ({ name }) => name, maxWidth: 200 },
          {
            key: 'read_only',
            title: t('account.tokens.access'),
            value: (token) => wordAccess(token).label,
            maxWidth: 260,
          },
        ]}
        renderAction={(token) => (
          <Button variant="default" size="compact-sm" onClick={() => setToRevoke(token)}>
            {t('account.tokens.revoke')}
          </Button>
        )}
        empty={
          <Empty icon={IconKey} title={t('account.tokens.empty')} hint={t('account.tokens.emptyHint')} />
        }
      />
      {isCreating && <NewTokenDialog onClose={() => setCreating(false)} />}
      {toRevoke && (
        <ConfirmDialog
          title={t('account.tokens.revokeTitle')}
          message={t('account.tokens.confirmRevoke', { name: toRevoke.name })}
          confirmLabel={t('account.tokens.revoke')}
          busy={revoke.isPending}
          onConfirm={() => revoke.mutate(toRevoke.pid)}
          onClose={() => setToRevoke(undefined)}
        />
      )}
    </Section>
  );
}
