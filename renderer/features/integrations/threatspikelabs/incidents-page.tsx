import { Badge, Group, Text, Tooltip } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listIncidents, type Incident } from '#contract/calls/threatspikelabs.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { dateColumn, siteColumn } from '../frame/table-columns.ts';
import { ImportIncidents } from './import-incidents.tsx';
import { PAGE_SIZE } from './page-size.ts';

function Category({ incident }: { incident: Incident }) {
  const { t } = useTranslation();
  return (
    <Group gap={6} wrap="nowrap" miw={0}>
      <Text inherit truncate title={incident.category}>
        {incident.category}
      </Text>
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
  const verdictOf = ({ false_positive, dispute_upheld }: Incident) =>
    dispute_upheld
      ? t('integrations.upheld')
      : t(false_positive ? 'threatSpikePages.true' : 'threatSpikePages.false');

  const columns: Column<Incident>[] = [
    siteColumn(260),
    {
      key: 'category',
      title: t('integrations.columns.category'),
      value: ({ category }) => category,
      render: (incident) => <Category incident={incident} />,
      maxWidth: 340,
    },
    {
      key: 'false_positive',
      title: t('threatSpikePages.falsePositive'),
      value: (incident) => incident.false_positive,
      exported: verdictOf,
      render: (incident) => (
        <Badge color={incident.false_positive || incident.dispute_upheld ? 'green' : 'red'}>
          {verdictOf(incident)}
        </Badge>
      ),
    },
    { key: 'data', title: t('threatSpikePages.data'), value: ({ data }) => asText(data), maxWidth: 340 },
  ];
  if (hasSetup) columns.push(dateColumn());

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
