import { Table, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { AuditEntry } from '#contract/calls/audit.ts';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import { changedFields } from './changed-fields.ts';

export function EntryDialog({ entry, onClose }: { entry: AuditEntry; onClose: () => void }) {
  const { t } = useTranslation();
  return (
    <Dialog title={t(`auditActions.${entry.action}`)} size="lg" onClose={onClose}>
      <Text size="sm" c="dimmed" mb="sm">
        {[entry.subject, entry.actor, formatDateTime(entry.at)].filter(Boolean).join(' · ')}
      </Text>
      <Table layout="fixed" style={{ overflowWrap: 'anywhere' }}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('audit.field')}</Table.Th>
            <Table.Th>{t('audit.before')}</Table.Th>
            <Table.Th>{t('audit.after')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {changedFields(entry).map(({ field, before, after }) => (
            <Table.Tr key={field}>
              <Table.Td>{field}</Table.Td>
              <Table.Td>{before}</Table.Td>
              <Table.Td>{after}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Dialog>
  );
}
