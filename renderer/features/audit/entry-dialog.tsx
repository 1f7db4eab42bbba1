import { Alert, Card, Stack, Text } from '@mantine/core';
import { IconEyeOff } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import type { AuditEntry } from '#contract/calls/audit.ts';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { originOf } from './audit-columns.tsx';
import { type ChangedField, changedFields } from './changed-fields.ts';
import classes from './entry-dialog.module.css';

export function EntryDialog({ entry, onClose }: { entry: AuditEntry; onClose: () => void }) {
  const { t } = useTranslation();
  const title = t(`auditActions.${entry.action}`);
  const changes = changedFields(entry);
  const columnOf = (key: keyof ChangedField, title: string): Column<ChangedField> => ({
    key,
    title,
    value: (change) => change[key],
    render: (change) => <div className={classes.value}>{change[key]}</div>,
  });
  const columns = [columnOf('field', t('audit.field'))];
  if (entry.before) columns.push(columnOf('before', t('audit.before')));
  if (entry.after) columns.push(columnOf('after', t('audit.after')));

  return (
    <Dialog title={title} size="xl" onClose={onClose}>
      <Stack gap={4} className={classes.entry}>
        {entry.subject && <Text fw={500}>{entry.subject}</Text>}
        <Text size="sm" c="dimmed">
          {[formatDateTime(entry.at), entry.actor, originOf(t, entry)].join(' · ')}
        </Text>
        {entry.has_other_hotels && (
          <Alert role="note" color="gray" py="xs" mt="xs" icon={<IconEyeOff size={18} aria-hidden />}>
            {t('audit.whyWithheld')}
          </Alert>
        )}
        {changes.length > 0 && (
          <Card padding={0} mt="xs">
            <DataTable
              label={title}
              columns={columns}
              rows={changes}
              rowKey={({ field }) => field}
              sorting={false}
              maxHeight="55dvh"
            />
          </Card>
        )}
      </Stack>
    </Dialog>
  );
}
