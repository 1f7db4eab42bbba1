import { Badge, Box, Text } from '@mantine/core';
import { IconBan, IconCircleCheck } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import { ALL_HOTELS, updateUser, type User } from '#contract/calls/users.ts';
import type { Can } from '#renderer/shared/api/permissions.ts';
import { today } from '#renderer/shared/days.ts';
import { DASH, formatDate, upperCase } from '#renderer/shared/format.ts';
import { accessEntries, describeAccess } from '#renderer/shared/hotels/hotel-access.ts';
import { describeTags } from '#renderer/shared/hotels/tag-words.ts';
import { rightsName, roleName } from '#renderer/shared/roles.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { mayEdit } from './may-edit.ts';
import { UserActions } from './user-actions.tsx';

/** A long role wraps before the table has to scroll. */
const badge = (user: User, text: string) => (
  <Badge
    color={user.is_admin ? 'accent' : 'gray'}
    h="auto"
    miw="min-content"
    styles={{ label: { whiteSpace: 'normal', overflow: 'visible' } }}
  >
    {text}
  </Badge>
);

const accessColumn = (t: TFunction): Column<User> => ({
  key: 'property_rights',
  title: t('person.hotelAccess'),
  value: ({ property_rights }) => describeAccess(t, property_rights),
  maxWidth: 150,
});

/** On a server without roles. */
const rightsColumns = (t: TFunction): Column<User>[] => [
  accessColumn(t),
  {
    key: 'rights',
    title: t('person.rights'),
    value: (user) => rightsName(t, user),
    render: (user) => badge(user, rightsName(t, user)),
  },
];

const Remark = ({ color, children }: { color: string; children: string }) => (
  <Text size="xs" c={color} fw={600} lh={1.25} truncate>
    {children}
  </Text>
);

function Hotels({ user }: { user: User }) {
  const { t } = useTranslation();
  const listed = [describeTags(t, user.tag_rights), describeAccess(t, user.property_rights)]
    .filter(Boolean)
    .join('; ');
  const isListedAdmin = user.is_admin && !accessEntries(user.property_rights).includes(ALL_HOTELS);
  return (
    <Box miw={0} title={isListedAdmin ? `${listed}\n${t('users.listedAdminWarning')}` : listed}>
      <Text inherit truncate lh={1.25}>
        {listed || DASH}
      </Text>
      {isListedAdmin && <Remark color="yellow">{t('users.listedAdmin')}</Remark>}
    </Box>
  );
}

function AccessEnd({ day }: { day: User['access_ends_on'] }) {
  const { t } = useTranslation();
  return (
    <>
      <Text inherit lh={1.25}>
        {formatDate(day)}
      </Text>
      {day && day < today() && <Remark color="red">{t('users.accessEnded')}</Remark>}
    </>
  );
}

/** On screen they are among the hotels. */
const tagRightsColumn = (t: TFunction): Column<User> => ({
  key: 'tag_rights',
  title: t('tagRights.label'),
  value: ({ tag_rights }) => describeTags(t, tag_rights),
  isOnlyExported: true,
});

const roleColumns = (t: TFunction): Column<User>[] => [
  { ...accessColumn(t), render: (user) => <Hotels user={user} /> },
  {
    key: 'role',
    title: t('person.role'),
    value: (user) => roleName(t, user),
    render: (user) => badge(user, upperCase(roleName(t, user))),
  },
  {
    key: 'access_ends_on',
    title: t('users.accessEnds'),
    value: ({ access_ends_on }) => access_ends_on,
    render: ({ access_ends_on }) => <AccessEnd day={access_ends_on} />,
  },
];

export function userColumns(t: TFunction, can: Can, hasRoles: boolean, hasTags: boolean): Column<User>[] {
  const state = ({ is_active }: User) => (is_active ? t('users.enabled') : t('users.disabled'));
  const columns: Column<User>[] = [
    { key: 'pid', title: t('common.id'), value: ({ id }) => id, width: 64, visibleFrom: 'lg' },
    { key: 'firstname', title: t('person.firstname'), value: ({ firstname }) => firstname, maxWidth: 140 },
    { key: 'lastname', title: t('person.lastname'), value: ({ lastname }) => lastname, maxWidth: 140 },
    { key: 'uid', title: t('users.uid'), value: ({ uid }) => uid, maxWidth: 100, visibleFrom: 'lg' },
    { key: 'email', title: t('person.email'), value: ({ email }) => email, maxWidth: 280 },
    ...(hasRoles ? roleColumns(t) : rightsColumns(t)),
    ...(hasTags ? [tagRightsColumn(t)] : []),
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
  ];
  if (!can(updateUser)) return columns;
  return [
    ...columns,
    actionsColumn(t('users.action'), (user) => mayEdit(can, user) && <UserActions user={user} />),
  ];
}
