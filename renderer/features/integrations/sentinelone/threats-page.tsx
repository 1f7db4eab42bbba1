import { Badge, Group } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listThreats } from '#contract/calls/sentinelone.ts';
import { formatDateTime } from '#renderer/shared/format.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';

export function ThreatsPage() {
  const { t } = useTranslation();
  const statusOf = (isResolved: boolean) =>
    isResolved ? t('sentinelOnePages.resolved') : t('sentinelOnePages.notResolved');
  const list = usePagedList({
    call: listThreats,
    rows: (answer) => answer.threats,
    searchIn: ({ name }) => [name],
    columns: [
      { key: 'site', title: t('integrations.columns.site'), value: ({ site }) => site, maxWidth: 180 },
      { key: 'computer', title: t('sentinelOnePages.computer'), value: (row) => row.computer, maxWidth: 160 },
      {
        key: 'date',
        title: t('integrations.columns.date'),
        value: ({ date }) => date,
        // It wraps in a small window, which keeps the status in view.
        render: ({ date }) => <span style={{ whiteSpace: 'normal' }}>{formatDateTime(date)}</span>,
      },
      { key: 'name', title: t('integrations.columns.name'), value: ({ name }) => name, maxWidth: 200 },
      {
        key: 'classification',
        title: t('sentinelOnePages.classification'),
        value: (row) => row.classification,
      },
      {
        key: 'action',
        title: t('sentinelOnePages.actionDone'),
        value: ({ action }) => action,
        maxWidth: 140,
      },
      {
        key: 'is_resolved',
        title: t('sentinelOnePages.status'),
        value: (threat) => threat.is_resolved,
        exported: ({ is_resolved, false_positive }) =>
          statusOf(is_resolved) + (false_positive ? `, ${t('sentinelOnePages.falsePositive')}` : ''),
        render: (threat) => (
          <Group gap={4} wrap="nowrap" w="max-content">
            <Badge color={threat.is_resolved ? 'green' : 'red'}>{statusOf(threat.is_resolved)}</Badge>
            {threat.false_positive && <Badge color="gray">{t('sentinelOnePages.falsePositive')}</Badge>}
          </Group>
        ),
      },
    ],
  });

  return (
    <ListPage
      list={list}
      searchBy="name"
      description={t('sentinelOnePages.threats')}
      emptyTitle={t('sentinelOnePages.noThreats')}
    />
  );
}
