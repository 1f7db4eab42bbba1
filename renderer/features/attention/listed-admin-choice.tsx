import { Group } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { ALL_HOTELS, updateUser } from '#contract/calls/users.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';

/** The two ways to make an admin's role and hotel list agree. */
export function ListedAdminChoice({ pid, name }: { pid: number; name: string }) {
  const { t } = useTranslation();
  const params = { pid };
  const narrow = useAction(() => send(updateUser, { params, body: { role: 'regional_admin' } }), {
    success: t('attention.listedAdmins.madeRegional', { name }),
  });
  const keep = useAction(() => send(updateUser, { params, body: { property_rights: ALL_HOTELS } }), {
    success: t('attention.listedAdmins.kept', { name }),
  });

  return (
    <Group component="fieldset" aria-label={name} gap="xs" m={0} p={0} bd={0}>
      <BusyButton size="xs" variant="light" loading={narrow.isPending} onClick={() => narrow.mutate()}>
        {t('attention.listedAdmins.makeRegional')}
      </BusyButton>
      <BusyButton size="xs" variant="default" loading={keep.isPending} onClick={() => keep.mutate()}>
        {t('attention.listedAdmins.keep')}
      </BusyButton>
    </Group>
  );
}
