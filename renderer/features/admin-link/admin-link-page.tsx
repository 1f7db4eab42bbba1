import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router-dom';
import { redeemAdminLink } from '#contract/calls/sign-in.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { post } from '#renderer/shared/host/browser/send.ts';
import { EntryLayout } from '#renderer/shared/host/entry/entry-layout.tsx';
import { ErrorAlert } from '#renderer/shared/host/entry/error-alert.tsx';
import { unwrap } from '#renderer/shared/host/outcome.ts';

/** It waits for a click, so that a chat's preview of the link does not use it up. */
export function AdminLinkPage() {
  const { t } = useTranslation();
  const code = useLocation().hash.slice(1);
  const enter = useAction(() => unwrap(post(redeemAdminLink, { code })), {
    failure: false,
    onSuccess: () => location.replace('/'),
  });

  return (
    <EntryLayout title={t('adminLink.title')} description={t('adminLink.description')}>
      <BusyButton size="md" loading={enter.isPending} onClick={() => enter.mutate()}>
        {t('adminLink.signIn')}
      </BusyButton>
      {enter.error && <ErrorAlert>{wordError(enter.error)}</ErrorAlert>}
    </EntryLayout>
  );
}
