import { Alert, Card, List, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import type { ImportResult, Rejection } from '#contract/calls/imports.ts';
import { wordProblem } from '../api/problem.ts';
import type { Column } from '../table/columns.ts';
import { DataTable } from '../table/data-table.tsx';

export const rejectedCountOf = (result: ImportResult) => result.rejected_count ?? result.rejected.length;

const reasonOf = ({ problem, reason }: Rejection) => (problem ? wordProblem(problem) : reason);

/** What a dry run found: how much would come in, and each row that would not. */
export function ImportPreview({ result }: { result: ImportResult }) {
  const { t } = useTranslation();
  const { imported, rejected, notes = [] } = result;
  const rejectedCount = rejectedCountOf(result);
  const Icon = rejectedCount > 0 ? IconAlertTriangle : IconCheck;

  const columns: Column<Rejection>[] = [
    { key: 'line', title: t('imports.line'), value: ({ line }) => line, align: 'right', width: 70 },
    {
      key: 'reason',
      title: t('imports.reason'),
      value: reasonOf,
      render: (rejection) => (
        <Text size="sm" style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
          {reasonOf(rejection)}
        </Text>
      ),
    },
  ];

  return (
    <Stack gap="xs">
      <Alert py="xs" color={rejectedCount > 0 ? 'yellow' : 'green'} icon={<Icon size={18} aria-hidden />}>
        <Text size="sm" fw={600}>
          {t('imports.ready', { count: imported })}{' '}
          {rejectedCount > 0 && t('imports.leftOut', { count: rejectedCount })}
        </Text>
        {notes.length > 0 && (
          <List size="sm" mt={4} style={{ overflowWrap: 'anywhere' }}>
            {notes.map((note) => (
              <List.Item key={note.message}>{wordProblem(note)}</List.Item>
            ))}
          </List>
        )}
      </Alert>
      {rejected.length > 0 && (
        <Card padding={0}>
          <DataTable
            label={t('imports.rejectedRows')}
            columns={columns}
            rows={rejected}
            rowKey={(_, index) => index}
            sorting={false}
            maxHeight={200}
          />
        </Card>
      )}
      {rejected.length < rejectedCount && (
        <Text size="xs" c="dimmed">
          {t('imports.onlyFirst', { shown: rejected.length })}
        </Text>
      )}
    </Stack>
  );
}
