import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listAgents, NO_DATE } from '#contract/calls/sentinelone.ts';
import { formatDateTime } from '#renderer/shared/format.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { siteColumn } from '../frame/table-columns.ts';

/** Cut at the start, since ids of one account begin alike. */
const LongId = ({ id }: { id: string }) => (
  <Text inherit c="dimmed" truncate="start" maw={64} title={id}>
    <bdi>{id}</bdi>
  </Text>
);

const known = (date: string) => (!date || date.startsWith(NO_DATE) ? null : date);

export function AgentsPage() {
  const { t } = useTranslation();
  const shown = (date: string) => (known(date) ? formatDateTime(date) : t('sentinelOnePages.noDate'));

  const list = usePagedList({
    call: listAgents,
    rows: (answer) => answer.agents,
    columns: [
      {
        key: 'pid',
        title: t('common.id'),
        value: ({ pid }) => pid,
        render: ({ pid }) => <LongId id={pid} />,
        visibleFrom: 'sm',
      },
      siteColumn(170),
      {
        key: 'vin',
        title: t('sentinelOnePages.vin'),
        value: ({ vin }) => vin,
        render: ({ vin }) => <LongId id={vin} />,
        visibleFrom: 'sm',
      },
      { key: 'name', title: t('integrations.columns.name'), value: ({ name }) => name, maxWidth: 240 },
      { key: 'type', title: t('integrations.columns.type'), value: ({ type }) => type },
      { key: 'system', title: t('sentinelOnePages.system'), value: ({ system }) => system, maxWidth: 130 },
      {
        key: 'updated_at',
        title: t('sentinelOnePages.lastUpdate'),
        value: (agent) => known(agent.updated_at),
        render: (agent) => shown(agent.updated_at),
      },
      {
        key: 'last_scan',
        title: t('sentinelOnePages.lastScan'),
        value: (agent) => known(agent.last_scan),
        render: (agent) => shown(agent.last_scan),
      },
    ],
  });

  return (
    <ListPage
      list={list}
      description={t('sentinelOnePages.agents')}
      emptyTitle={t('sentinelOnePages.noAgents')}
    />
  );
}
