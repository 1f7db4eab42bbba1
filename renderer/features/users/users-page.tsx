import { Button } from '@mantine/core';
import { IconDevices, IconPlus, IconUsers } from '@tabler/icons-react';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useMatch, useNavigate } from 'react-router-dom';
import { importUsers } from '#contract/calls/list-imports.ts';
import { createUser, listUsers } from '#contract/calls/users.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { AccessDenied } from '#renderer/shared/components/access-denied.tsx';
import { EditedRecord } from '#renderer/shared/components/edited-record.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { ImportRecords } from '#renderer/shared/imports/import-records.tsx';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { mayEdit } from './may-edit.ts';
import { GrantableRoles } from './role-fields.tsx';
import { useReadUser } from './use-read-user.ts';
import { userColumns } from './user-columns.tsx';
import { UserForm } from './user-form.tsx';

function EditUser({ pid, onClose }: { pid: string; onClose: () => void }) {
  const { t } = useTranslation();
  const can = useCan();
  const readUser = useReadUser();

  return (
    <EditedRecord title={t('users.edit')} load={() => readUser(pid)} onClose={onClose}>
      {(user) =>
        mayEdit(can, user) ? <UserForm user={user} onClose={onClose} /> : <AccessDenied to="/users" />
      }
    </EditedRecord>
  );
}

export function UsersPage() {
  const { t } = useTranslation();
  const can = useCan();
  const hasRoles = useFeature('roles');
  const hasTags = useFeature('tags');
  const hasDevices = useFeature('devices');
  const navigate = useNavigate();
  const isAdding = useMatch('/users/new');
  const editedPid = useMatch('/users/edit/:id')?.params.id;
  const closeForm = () => void navigate('/users', { replace: true });

  const list = usePagedList({
    call: listUsers,
    rows: (answer) => answer.users,
    columns: useMemo(() => userColumns(t, can, hasRoles, hasTags), [t, can, hasRoles, hasTags]),
  });

  const actions = (
    <>
      <SearchBox label={t('common.search')} onSearch={list.setSearch} />
      {hasDevices && (
        <Button
          component={Link}
          to="/users/devices"
          variant="default"
          leftSection={<IconDevices size={16} aria-hidden />}
        >
          {t('devices.title')}
        </Button>
      )}
      <ImportRecords
        call={importUsers}
        title={t('listImports.usersTitle')}
        hint={hasRoles ? t('listImports.usersWithRolesHint') : t('listImports.usersHint')}
      >
        {hasRoles && <GrantableRoles />}
      </ImportRecords>
      {can(createUser) && (
        <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => void navigate('/users/new')}>
          {t('users.add')}
        </Button>
      )}
    </>
  );

  return (
    <Page title={t('users.title')} description={t('users.description')} actions={actions}>
      <PagedTable
        list={list}
        label={t('users.title')}
        rowKey={({ pid }) => pid}
        empty={{ icon: IconUsers, title: t('users.empty'), hint: can(createUser) && t('users.emptyHint') }}
      />
      {isAdding && (can(createUser) ? <UserForm onClose={closeForm} /> : <AccessDenied to="/users" />)}
      {editedPid && <EditUser pid={editedPid} onClose={closeForm} />}
    </Page>
  );
}
