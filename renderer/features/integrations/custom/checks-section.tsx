import { Button, Card, Text } from '@mantine/core';
import { IconListCheck, IconPencil, IconPlus, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MOST_CHECKS, type OwnCheck, type OwnSource, updateOwnSource } from '#contract/calls/own-sources.ts';
import { AXES } from '#contract/catalogue/index.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { SeverityBadge } from '#renderer/shared/findings/severity-badge.tsx';
import { formatDecimal } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { CheckForm } from './check-form.tsx';
import { DeleteCheckDialog } from './delete-dialogs.tsx';
import { wordKind } from './words.ts';

/** Someone who cannot open the form reads the steps here. */
const CheckName = ({ check, showsSteps }: { check: OwnCheck; showsSteps: boolean }) => (
  <div style={{ minWidth: 140, whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
    <Text inherit fw={500} lh={1.25}>
      {check.name}
    </Text>
    <Text size="xs" c="dimmed" lh={1.25}>
      {wordKind(check)}
    </Text>
    {showsSteps && <Text size="xs">{check.steps}</Text>}
  </div>
);

export function ChecksSection({ source }: { source: OwnSource }) {
  const { t } = useTranslation();
  const mayEdit = useCan()(updateOwnSource);
  const [isAdding, setAdding] = useState(false);
  const [toEdit, setToEdit] = useState<OwnCheck>();
  const [toDelete, setToDelete] = useState<OwnCheck>();
  const isFull = source.checks.length >= MOST_CHECKS;

  const columns: Column<OwnCheck>[] = [
    {
      key: 'name',
      title: t('ownChecks.check'),
      exported: ({ name }) => name,
      render: (check) => <CheckName check={check} showsSteps={!mayEdit} />,
    },
    { key: 'kind', title: t('ownChecks.kind'), value: wordKind, isOnlyExported: true },
    ...AXES.map((axis): Column<OwnCheck> => ({
      key: axis,
      title: t(`weights.letters.${axis}`),
      align: 'right',
      width: 44,
      value: (check) => check[axis],
    })),
    {
      key: 'weight',
      title: t('shares.weight'),
      align: 'right',
      width: 72,
      value: ({ weight }) => weight,
      render: ({ weight }) => formatDecimal(weight),
    },
    {
      key: 'severity',
      title: t('ownChecks.severity'),
      width: 90,
      exported: ({ severity }) => t(`severities.${severity}`),
      render: ({ severity }) => <SeverityBadge severity={severity} />,
    },
  ];
  const actions = actionsColumn<OwnCheck>(t('common.actions'), (check) => (
    <>
      <IconButton
        label={t('ownChecks.editNamed', { name: check.name })}
        icon={IconPencil}
        onClick={() => setToEdit(check)}
      />
      <IconButton
        label={t('ownChecks.deleteNamed', { name: check.name })}
        icon={IconTrash}
        onClick={() => setToDelete(check)}
      />
    </>
  ));
  const add = mayEdit && (
    <Button
      size="xs"
      variant={source.checks.length === 0 ? 'filled' : 'default'}
      leftSection={<IconPlus size={15} aria-hidden />}
      disabled={isFull}
      onClick={() => setAdding(true)}
    >
      {t('ownChecks.add')}
    </Button>
  );

  return (
    <Section
      title={t('ownChecks.title')}
      description={`${t('weights.legend')} ${isFull ? t('ownChecks.full', { most: MOST_CHECKS }) : ''}`}
      actions={add}
    >
      {source.checks.length === 0 ? (
        <Empty icon={IconListCheck} title={t('ownChecks.none')} hint={t('ownChecks.noneHint')} />
      ) : (
        <Card.Section px={4}>
          <DataTable
            label={t('ownChecks.title')}
            columns={mayEdit ? [...columns, actions] : columns}
            exportAs={`${source.name} ${t('ownChecks.title')}`}
            rows={source.checks}
            rowKey={({ pid }) => pid}
            sorting={false}
          />
        </Card.Section>
      )}
      {isAdding && <CheckForm source={source} onClose={() => setAdding(false)} />}
      {toEdit && <CheckForm source={source} check={toEdit} onClose={() => setToEdit(undefined)} />}
      {toDelete && (
        <DeleteCheckDialog source={source} check={toDelete} onClose={() => setToDelete(undefined)} />
      )}
    </Section>
  );
}
