import { Badge, Group } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import { listThreats } from '#contract/calls/sentinelone.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { dateColumn, siteColumn } from '../frame/table-columns.ts';

type Threat = AnswerOf<typeof listThreats>['threats'][number];

export function ThreatsPage() {
  const { t } = useTranslation();
  const statusOf = (isResolved: boolean) =>
    isResolved ? t('sentinelOnePages.resolved') : t('sentinelOnePages.notResolved');
  const markOf = ({ false_positive, dispute_upheld }: Threat) =>
    dispute_upheld ? t('integrations.upheld') : false_positive && t('sentinelOnePages.falsePositive');
  const list = usePagedList<typeof listThreats, Threat>({
    call: listThreats,
    rows: (answer) => answer.threats,
    columns: [
      siteColumn(200),
      { key: 'computer', title: t('sentinelOnePages.computer'), value: (row) => row.computer, maxWidth: 210 },
      dateColumn(),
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
        exported: (threat) => [statusOf(threat.is_resolved), markOf(threat)].filter(Boolean).join(', '),
        render: (threat) => (
          <Group gap={2}>
            <Badge color={threat.is_resolved ? 'green' : 'red'}>{statusOf(threat.is_resolved)}</Badge>
            {markOf(threat) && <Badge color="gray">{markOf(threat)}</Badge>}
          </Group>
        ),
      },
    ],
  });

  return (
    <ListPage
      list={list}
      description={t('sentinelOnePages.threats')}
      emptyTitle={t('sentinelOnePages.noThreats')}
    />
  );
}
