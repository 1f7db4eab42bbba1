import { Badge, Group, Tooltip } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listIncidents, type Incident } from '#contract/calls/threatspikelabs.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { ImportIncidents } from './import-incidents.tsx';
import { PAGE_SIZE } from './page-size.ts';

function Category({ incident }: { incident: Incident }) {
  const { t } = useTranslation();
  return (
    <Group gap={6} wrap="nowrap" w="max-content">
      {incident.category}
      {incident.unknown_type && (
        <Tooltip label={t('threatSpikePages.unknownTypeHint')}>
          <Badge color="yellow">{t('threatSpikePages.unknownType')}</Badge>
        </Tooltip>
      )}
    </Group>
  );
}

/** A plain v1 server may send the vendor's record itself. */
const asText = (data: unknown) => (typeof data === 'string' ? data : JSON.stringify(data ?? undefined));

export function IncidentsPage() {
  const { t } = useTranslation();
  const hasSetup = useFeature('threatspike-setup');

  const columns: Column<Incident>[] = [
    { key: 'site', title: t('integrations.columns.site'), value: ({ site }) => site, maxWidth: 260 },
    {
      key: 'category',
      title: t('integrations.columns.category'),
      value: ({ category }) => category,
      render: (incident) => <Category incident={incident} />,
    },
    {
      key: 'false_positive',
      title: t('threatSpikePages.falsePositive'),
      value: (incident) => incident.false_positive,
      render: ({ false_positive }) => (
        <Badge color={false_positive ? 'green' : 'red'}>
          {false_positive ? t('threatSpikePages.true') : t('threatSpikePages.false')}
        </Badge>
      ),
    },
    { key: 'data', title: t('threatSpikePages.data'), value: ({ data }) => asText(data), maxWidth: 260 },
  ];
  if (hasSetup) {
    columns.push({
      key: 'date',
      title: t('integrations.columns.date'),
      value: ({ date }) => date,
      render: ({ date }) => formatDateTime(date),
    });
  }

  const list = usePagedList({
    call: listIncidents,
    rows: (answer) => answer.incidents,
    searchIn: ({ category }) => [category],
    pageSize: PAGE_SIZE,
    columns,
  });

  return (
    <ListPage
      list={list}
      searchBy="category"
      description={t('threatSpikePages.incidents')}
      emptyTitle={t('threatSpikePages.noIncidents')}
      emptyHint={hasSetup ? t('threatSpikePages.noIncidentsHint') : undefined}
      actions={hasSetup && <ImportIncidents />}
    />
  );
}
