import { Badge } from '@mantine/core';
import { IconBan, IconCircleCheck } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import type { User } from '#contract/calls/users.ts';
import { describeAccess } from '#renderer/shared/hotels/hotel-access.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { UserActions } from './user-actions.tsx';

export function userColumns(t: TFunction): Column<User>[] {
  const role = ({ is_admin }: User) => (is_admin ? t('roles.admin') : t('roles.normal'));
  const state = ({ is_active }: User) => (is_active ? t('users.enabled') : t('users.disabled'));
  return [
    { key: 'pid', title: t('common.id'), value: ({ id }) => id, width: 64 },
    { key: 'firstname', title: t('person.firstname'), value: ({ firstname }) => firstname, maxWidth: 140 },
    { key: 'lastname', title: t('person.lastname'), value: ({ lastname }) => lastname, maxWidth: 140 },
    { key: 'uid', title: t('users.uid'), value: ({ uid }) => uid, maxWidth: 100 },
    { key: 'email', title: t('person.email'), value: ({ email }) => email, maxWidth: 280 },
    {
      key: 'property_rights',
      title: t('person.hotelAccess'),
      value: ({ property_rights }) => describeAccess(t, property_rights),
      maxWidth: 150,
    },
    {
      key: 'rights',
      title: t('person.rights'),
      value: role,
      render: (user) => <Badge color={user.is_admin ? 'accent' : 'gray'}>{role(user)}</Badge>,
    },
    {
      key: 'is_active',
      title: t('users.state'),
      value: state,
      render: (user) => (
        <Badge
          color={user.is_active ? 'green' : 'gray'}
          leftSection={
            user.is_active ? <IconCircleCheck size={13} aria-hidden /> : <IconBan size={13} aria-hidden />
          }
        >
          {state(user)}
        </Badge>
      ),
    },
    actionsColumn(t('users.action'), (user) => <UserActions user={user} />),
  ];
}
