import { Anchor, Badge, Card, Group, Stack, Text } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { openDispute } from '#contract/calls/disputes.ts';
import type { Finding } from '#contract/calls/findings.ts';
import { SEVERITIES } from '#contract/catalogue/index.ts';
import { keysFor } from '#contract/kind-words.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { detailOf, timesOf } from '#renderer/shared/finding-detail.ts';
import { Acknowledgement } from '#renderer/shared/findings/acknowledgement.tsx';
import { machineAddress } from '#renderer/shared/findings/addresses.ts';
import { SeverityBadge } from '#renderer/shared/findings/severity-badge.tsx';
import { isOverdue } from '#renderer/shared/fixes/due-date.tsx';
import { titleOf } from '#renderer/shared/fixes/jobs.ts';
import { formatChange, formatCount, formatDate } from '#renderer/shared/format.ts';
import { matchesSearch } from '#renderer/shared/search.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { AssignOneButton } from '#renderer/shared/tasks/assign-button.tsx';
import { TaskMark } from '#renderer/shared/tasks/task-mark.tsx';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import classes from './fixes.module.css';
import { fullPointsOf, isUrgent, nameOf, type Job, type Row } from './jobs.ts';
import { Tick } from './tick.tsx';
import { useTicks } from './ticks.ts';

const SEARCHED_FROM = 10;

const dayColumn = (key: 'since' | 'fades_on', title: string): Column<Row> => ({
  key,
  title,
  value: (row) => row[key],
  render: (row) => formatDate(row[key]),
});

type OnDispute = (finding: Finding) => void;

function Subject({ row }: { row: Row }) {
  const { t } = useTranslation();
  const { machine } = row;
  const subject = row.subject || t('taskPage.wholeHotel');
  return (
    <Group gap="xs" wrap="nowrap" miw={0}>
      {row.is_fixable && <Tick label={nameOf(row)} findings={[row]} />}
      {machine ? (
        <Anchor component={Link} to={machineAddress(machine)} inherit truncate title={subject}>
          {subject}
        </Anchor>
      ) : (
        <Text inherit truncate title={subject}>
          {subject}
        </Text>
      )}
    </Group>
  );
}

/** An urgent event has no tick, so it is assigned from its row. */
function FollowUp({ row }: { row: Row }) {
  return (
    <Group py={4} gap="4px 8px">
      <Acknowledgement spell={row} />
      {!row.is_fixable && <AssignOneButton spell={row} />}
    </Group>
  );
}

/** What a phone shows under a finding that is not urgent. An export has the rest. */
const STACKED_FACTS = new Set(['severity', 'count', 'due_on', 'fades_on', 'points', 'points_after_cap']);

/** A phone has no room for the columns, so the first one holds what matters. */
function inOneColumn(columns: Column<Row>[], job: Job): Column<Row>[] {
  const facts = columns.filter(({ key }) => STACKED_FACTS.has(key));
  const render = (row: Row) => (
    <Stack gap={4} py={4} align="flex-start" className={classes.stacked}>
      <Subject row={row} />
      {detailOf(row) && <div>{detailOf(row)}</div>}
      <TaskMark spell={row} />
      {isUrgent(job) ? (
        <FollowUp row={row} />
      ) : (
        <Group gap="0 12px" fz="xs" c="dimmed">
          {facts.map(
            (fact) =>
              fact.value?.(row) != null && (
                <div key={fact.key}>
                  {fact.title} {fact.render?.(row)}
                </div>
              ),
          )}
        </Group>
      )}
    </Stack>
  );
  return columns.map((column) =>
    column.key === 'subject'
      ? { ...column, maxWidth: undefined, render }
      : { ...column, isOnlyExported: column.value && true },
  );
}

function Due({ row }: { row: Row }) {
  const { t } = useTranslation();
  const date = formatDate(row.due_on);
  return isOverdue(row) ? (
    <Text span inherit fw={600} c="red">
      {t('fixes.overdue', { date })}
    </Text>
  ) : (
    date
  );
}

function columnsOf(t: TFunction, job: Job, onDispute?: OnDispute) {
  const { source, rows } = job;
  // Otherwise the job's heading has said it.
  const hasSeveralSeverities = rows.some((row) => row.severity !== rows[0]?.severity);
  const isHeldBack = rows.some((row) => row.points_after_cap !== undefined);
  const columns: Column<Row>[] = [
    {
      key: 'subject',
      title: t(`fixes.subjects.${source}`),
      value: (row) => row.subject,
      render: (row) => (
        <>
          <Subject row={row} />
          <TaskMark spell={row} />
        </>
      ),
      maxWidth: 240,
    },
    {
      key: 'task',
      title: t('assign.assignee'),
      value: (row) => row.task?.assignee_name ?? null,
      isOnlyExported: true,
    },
    {
      key: 'severity',
      title: t('fixes.severity'),
      value: (row) => (hasSeveralSeverities ? SEVERITIES.indexOf(row.severity) : null),
      exported: (row) => t(`severities.${row.severity}`),
      render: (row) => <SeverityBadge severity={row.severity} />,
    },
    {
      key: 'detail',
      title: t('fixes.detail'),
      value: (row) => detailOf(row) || null,
      maxWidth: 280,
    },
    {
      key: 'count',
      title: t('fixes.count'),
      align: 'right',
      value: timesOf,
      render: (row) => formatCount(row.count),
    },
    dayColumn('since', t('fixes.since')),
    { key: 'due_on', title: t('fixes.due'), value: (row) => row.due_on, render: (row) => <Due row={row} /> },
    isUrgent(job)
      ? {
          key: 'acknowledged',
          title: t('fixes.acknowledged'),
          value: (row) => row.acknowledged?.by ?? '',
          render: (row) => <FollowUp row={row} />,
          maxWidth: 320,
        }
      : dayColumn('fades_on', t('fixes.fadesOn')),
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
  const isPhone = useIsPhone();
  const columns = useMemo(() => {
    const all = columnsOf(t, job, can(openDispute) ? onDispute : undefined);
    return isPhone ? inOneColumn(all, job) : all;
  }, [t, job, can, onDispute, isPhone]);
  const { leading } = useTicks();
  const ordered = isUrgent(job)
    ? job.rows
    : job.rows.toSorted((one, other) => Number(leading.has(other.id)) - Number(leading.has(one.id)));
  const rows = search
    ? ordered.filter((row) => matchesSearch(search, [row.subject, detailOf(row)]))
    : ordered;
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
          {t(keysFor(job.source, 'fixes.sharedHint'))}
        </Text>
      )}
    </Stack>
  );
}
