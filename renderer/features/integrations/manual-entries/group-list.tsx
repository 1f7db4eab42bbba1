import { Button, Group, Stack, Text } from '@mantine/core';
import { IconChecklist, IconPencil, IconPlus, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { deleteManualGroup, listManualGroups, type ManualGroup } from '#contract/calls/manual-entries.ts';
import { AXES } from '#contract/catalogue/index.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { DASH } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { Flag } from '../frame/flag.tsx';
import { EditGroupForm, NewGroupForm } from './group-forms.tsx';
import { TemplateDialog } from './template-dialog.tsx';
import { wordTerms } from './word-terms.ts';

const TwoLines = ({ text }: { text: string }) => (
  <Text
    inherit
    lineClamp={2}
    miw={140}
    title={text}
    style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}
  >
    {text || DASH}
  </Text>
);

function DeleteGroupDialog({ group, onClose }: { group: ManualGroup; onClose: () => void }) {
  const { t } = useTranslation();
  const reason = useWeightReason();
  const remove = useAction(
    () => send(deleteManualGroup, { params: { pid: group.pid }, query: reason.sent }),
    {
      success: t('manualGroups.deleted'),
      failure: t('manualGroups.deleteFailed'),
      onSuccess: onClose,
    },
  );
  return (
    <ConfirmDialog
      title={t('manualGroups.delete')}
      message={t('manualGroups.confirmDelete', { name: group.name })}
      busy={remove.isPending}
      onConfirm={remove.mutate}
      onClose={onClose}
    >
      <WeightReasonInput reason={reason} mt="sm" />
    </ConfirmDialog>
  );
}

export function GroupList() {
  const { t } = useTranslation();
  const can = useCan();
  const mayEdit = can('settings.edit');
  const hasAttestations = useFeature('attestations');
  const [adding, setAdding] = useState<'own' | 'template'>();
  const [toEdit, setToEdit] = useState<ManualGroup>();
  const [toDelete, setToDelete] = useState<ManualGroup>();

  const terms: Column<ManualGroup> = { key: 'terms', title: t('manualTerms.column'), value: wordTerms };
  const columns: Column<ManualGroup>[] = [
    {
      key: 'name',
      title: t('integrations.columns.name'),
      value: ({ name }) => name,
      render: ({ name }) => <TwoLines text={name} />,
    },
    {
      key: 'description',
      title: t('manualGroups.entry'),
      value: (group) => group.description,
      render: (group) => <TwoLines text={group.description} />,
    },
    ...(hasAttestations ? [terms] : []),
    {
      key: 'deduct_score',
      title: t('manualGroups.deduct'),
      align: 'center',
      exported: (group) => group.deduct_score,
      render: (group) => <Flag value={group.deduct_score} />,
    },
    ...AXES.map((axis): Column<ManualGroup> => ({
      key: axis,
      title: t(`axes.${axis}`),
      align: 'right',
      value: (group) => group[`${axis}_score`],
    })),
  ];
  const actions = actionsColumn<ManualGroup>(t('common.actions'), (group) => (
    <>
      <IconButton
        label={t('manualGroups.editNamed', { name: group.name })}
        icon={IconPencil}
        onClick={() => setToEdit(group)}
      />
      <IconButton
        label={t('manualGroups.deleteNamed', { name: group.name })}
        icon={IconTrash}
        onClick={() => setToDelete(group)}
      />
    </>
  ));
  const list = usePagedList({
    call: listManualGroups,
    rows: (answer) => answer.groups,
    columns: mayEdit ? [...columns, actions] : columns,
  });

  return (
    <Stack gap="sm" flex={1}>
      <Group justify="space-between" gap="xs">
        <Text size="sm" c="dimmed" flex="1 1 20rem">
          {t('manualGroups.explanation')}
        </Text>
        {mayEdit && hasAttestations && (
          <Button variant="default" onClick={() => setAdding('template')}>
            {t('manualTemplates.open')}
          </Button>
        )}
        {mayEdit && (
          <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setAdding('own')}>
            {t('manualGroups.add')}
          </Button>
        )}
      </Group>
      <PagedTable
        list={list}
        label={t('manualGroups.title')}
        rowKey={({ pid }) => pid}
        empty={{ icon: IconChecklist, title: t('integrations.noData'), hint: t('manualGroups.emptyHint') }}
      />
      {adding === 'own' && <NewGroupForm onClose={() => setAdding(undefined)} />}
      {adding === 'template' && <TemplateDialog onClose={() => setAdding(undefined)} />}
      {toEdit && <EditGroupForm group={toEdit} onClose={() => setToEdit(undefined)} />}
      {toDelete && <DeleteGroupDialog group={toDelete} onClose={() => setToDelete(undefined)} />}
    </Stack>
  );
}
