import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { AuditEntry } from '#contract/calls/audit.ts';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { type ChangedField, changedFields } from './changed-fields.ts';

const PARTS = ['field', 'before', 'after'] as const;
const WRAPPED = { minWidth: '7rem', whiteSpace: 'normal', overflowWrap: 'anywhere' } as const;

export function EntryDialog({ entry, onClose }: { entry: AuditEntry; onClose: () => void }) {
  const { t } = useTranslation();
  const title = t(`auditActions.${entry.action}`);
  const titles = { field: t('audit.field'), before: t('audit.before'), after: t('audit.after') };
  const columns = PARTS.map((key): Column<ChangedField> => ({
    key,
    title: titles[key],
    value: (change) => change[key],
    render: (change) => <div style={WRAPPED}>{change[key]}</div>,
  }));

  return (
    <Dialog title={title} size="lg" onClose={onClose}>
      <Text size="sm" c="dimmed" mb="sm">
        {[entry.subject, entry.actor, formatDateTime(entry.at)].filter(Boolean).join(' · ')}
      </Text>
      <DataTable
        label={title}
        columns={columns}
        rows={changedFields(entry)}
        rowKey={({ field }) => field}
        sorting={false}
      />
    </Dialog>
  );
}
