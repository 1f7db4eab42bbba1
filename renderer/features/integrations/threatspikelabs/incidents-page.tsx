import { Badge, Group, Text, Tooltip } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { listIncidents, type Incident } from '#contract/calls/threatspikelabs.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { dateColumn, siteColumn } from '../frame/table-columns.ts';
import { ImportIncidents } from './import-incidents.tsx';
import { IncidentButtons, IncidentDialog, type Opened } from './incident-actions.tsx';
import { categoryOf, dataOf, summaryOf, typeName } from './incident-words.ts';
import { PAGE_SIZE } from './page-size.ts';

function Category({ incident }: { incident: Incident }) {
  const { t } = useTranslation();
  return (
    <Group gap={6} wrap="nowrap" miw={0}>
      <Text inherit truncate title={categoryOf(incident)}>
        {categoryOf(incident)}
      </Text>
      {incident.unknown_type && (
        <Tooltip label={t('threatSpikePages.unknownTypeHint')}>
          <Badge color="yellow">{t('threatSpikePages.unknownType')}</Badge>
        </Tooltip>
      )}
    </Group>
  );
}

export function IncidentsPage() {
  const { t } = useTranslation();
  const hasSetup = useFeature('threatspike-setup');
  const hasEdits = useFeature('incident-edits');
  const [opened, setOpened] = useState<Opened>();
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
      exported: ({ type, category }) => (type ? typeName(type) : category),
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
    {
      key: 'data',
      title: t('threatSpikePages.data'),
      value: summaryOf,
      // In full, so that the file can be imported again.
      exported: dataOf,
      maxWidth: 340,
    },
  ];
  if (hasSetup) columns.push(dateColumn());
  if (hasEdits) {
    columns.push(
      actionsColumn(t('common.actions'), (incident) => (
        <IncidentButtons incident={incident} onOpen={setOpened} />
      )),
    );
  }

  const list = usePagedList({
    call: listIncidents,
    rows: (answer) => answer.incidents,
    pageSize: PAGE_SIZE,
    columns,
  });

  return (
    <>
      <ListPage
        list={list}
        description={t('threatSpikePages.incidents')}
        emptyTitle={t('threatSpikePages.noIncidents')}
        emptyHint={hasSetup ? t('threatSpikePages.noIncidentsHint') : undefined}
        actions={hasSetup && <ImportIncidents />}
      />
      {opened && <IncidentDialog {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
