import { Badge, Card, Group, Stack, Text } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { openDispute } from '#contract/calls/disputes.ts';
import type { Finding } from '#contract/calls/findings.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { wordDetail } from '#renderer/shared/finding-detail.ts';
import { formatChange, formatCount, formatDate } from '#renderer/shared/format.ts';
import { matchesSearch } from '#renderer/shared/search.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { fullPointsOf, nameOf, titleOf, type Job, type Row } from './jobs.ts';
import { Tick } from './tick.tsx';

const SEARCHED_FROM = 10;

const dayColumn = (key: 'since' | 'fades_on', title: string): Column<Row> => ({
  key,
  title,
  value: (row) => row[key],
  render: (row) => formatDate(row[key]),
});

type OnDispute = (finding: Finding) => void;

function columnsOf(t: TFunction, { source, rows, points }: Job, onDispute?: OnDispute) {
  const subject: Column<Row> = {
    key: 'subject',
    title: t(`fixes.subjects.${source}`),
    value: (row) => row.subject,
    maxWidth: 240,
  };
  if (points !== undefined) {
    subject.render = (row) => (
      <Group gap="xs" wrap="nowrap" miw={0}>
        <Tick label={nameOf(row)} findings={[row]} />
        <Text inherit truncate title={row.subject}>
          {row.subject}
        </Text>
      </Group>
    );
  }
  const isHeldBack = rows.some((row) => row.points_after_cap !== undefined);
  const columns: Column<Row>[] = [
    subject,
    {
      key: 'detail',
      title: t('fixes.detail'),
      value: (row) => wordDetail(row.detail) || null,
      maxWidth: 280,
    },
    {
      key: 'count',
      title: t('fixes.count'),
      align: 'right',
      value: (row) => row.count,
      render: (row) => formatCount(row.count),
    },
    dayColumn('since', t('fixes.since')),
    dayColumn('fades_on', t('fixes.fadesOn')),
    {
      key: 'points',
      title: t('fixes.alone'),
      align: 'right',
      value: (row) => row.points,
      render: (row) => formatChange(row.points),
    },
    {
      key: 'points_after_cap',
      title: t('fixes.afterCap'),
      align: 'right',
      value: (row) => (isHeldBack ? fullPointsOf(row) : null),
      render: (row) => formatChange(fullPointsOf(row)),
    },
  ];
  const actions = actionsColumn<Row>(t('common.actions'), (row) =>
    row.dispute ? (
      <Badge color="yellow">
        {row.dispute.status === 'upheld' ? t('disputes.kinds.accepted_risk') : t('fixes.disputed')}
      </Badge>
    ) : (
      onDispute && (
        <IconButton
          label={t('fixes.dispute', { name: nameOf(row) })}
          icon={IconFlag}
          onClick={() => onDispute(row)}
        />
      )
    ),
  );
  const filled = columns.filter(({ value }) => rows.some((row) => value?.(row) != null));
  return onDispute || rows.some((row) => row.dispute) ? [...filled, actions] : filled;
}

export function FindingTable({ job, onDispute }: { job: Job; onDispute: OnDispute }) {
  const { t } = useTranslation();
  const can = useCan();
  const [search, setSearch] = useState('');
  const columns = useMemo(
    () => columnsOf(t, job, can(openDispute) ? onDispute : undefined),
    [t, job, can, onDispute],
  );
  const rows = search
    ? job.rows.filter((row) => matchesSearch(search, [row.subject, wordDetail(row.detail)]))
    : job.rows;
  const isShared = Boolean(fullPointsOf(job)) && job.rows.some((row) => fullPointsOf(row) === 0);

  return (
    <Stack gap="xs" miw={0}>
      {(job.rows.length >= SEARCHED_FROM || search) && (
        <Group gap="md">
          <SearchBox label={t('common.search')} onSearch={setSearch} />
          {search && rows.length > 0 && job.points !== undefined && (
            <Group component="label" gap="xs" fz="sm">
              <Tick label={t('fixes.tickMatches', { count: rows.length })} findings={rows} />
              {t('fixes.tickMatches', { count: rows.length })}
            </Group>
          )}
        </Group>
      )}
      {rows.length > 0 ? (
        <Card padding={0} radius="md">
          <DataTable
            label={titleOf(job)}
            itemType={t('fixes.itemType')}
            columns={columns}
            rows={rows}
            rowKey={({ id }) => id}
            maxHeight={340}
          />
        </Card>
      ) : (
        <Text size="sm" c="dimmed">
          {t('table.noMatch', { search })}
        </Text>
      )}
      {isShared && (
        <Text size="xs" c="dimmed">
          {t('fixes.sharedHint')}
        </Text>
      )}
    </Stack>
  );
}
