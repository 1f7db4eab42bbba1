import { Anchor, Badge, Button, Stack, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Decision, Dispute, DisputeStatus } from '#contract/calls/disputes.ts';
import { formatDate } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { faultOf, joined, outcomeOf, requestOf, statusOf } from './words.ts';

export interface Deciding {
  dispute: Dispute;
  decision: Decision;
}

const COLORS: Record<DisputeStatus, string> = {
  waiting: 'yellow',
  upheld: 'green',
  rejected: 'red',
  revoked: 'gray',
  expired: 'gray',
};

const askerOf = ({ asked_by, asked_at }: Dispute) => joined(asked_by, formatDate(asked_at));

/** Nothing is cut: a reason or a note is written to be read whole. */
const stacked = (first: ReactNode, ...others: string[]) => (
  <div style={{ minWidth: 0, paddingBlock: 4, whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
    {first}
    <Text size="xs" c="dimmed">
      {others.filter(Boolean).join('\n')}
    </Text>
  </div>
);

function decisionsFor({ status, may_decide }: Dispute): Decision[] {
  if (may_decide) return ['upheld', 'rejected'];
  return status === 'upheld' ? ['revoked'] : [];
}

/** `onDecide` is given for those who may decide. */
export function disputeColumns(t: TFunction, onDecide?: (deciding: Deciding) => void): Column<Dispute>[] {
  const progressOf = (row: Dispute) =>
    onDecide && row.status === 'waiting' && !row.may_decide
      ? t('disputes.forSomeoneElse')
      : outcomeOf(t, row);

  const columns: Column<Dispute>[] = [
    {
      key: 'property_name',
      title: t('findings.fields.hotel'),
      maxWidth: 180,
      value: (row) => row.property_name,
      render: (row) => (
        <Anchor
          component={Link}
          to={`/fixes?hotel=${row.property_pid}`}
          inherit
          style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}
        >
          {row.property_name}
        </Anchor>
      ),
    },
    {
      key: 'subject',
      title: t('disputes.finding'),
      maxWidth: 240,
      value: (row) => joined(row.subject, faultOf(t, row)),
      render: (row) => stacked(row.subject || t('taskPage.wholeHotel'), faultOf(t, row)),
    },
    {
      key: 'reason',
      title: t('disputes.kind'),
      maxWidth: 320,
      value: (row) => joined(requestOf(t, row), row.reason),
      render: (row) => stacked(requestOf(t, row), row.reason),
    },
    {
      key: 'asked_at',
      title: t('disputes.askedBy'),
      maxWidth: 160,
      value: askerOf,
      render: (row) => stacked(row.asked_by, formatDate(row.asked_at)),
    },
    {
      key: 'waiting_first',
      title: t('disputes.status'),
      maxWidth: 280,
      value: (row) => joined(statusOf(t, row), outcomeOf(t, row), row.note),
      render: (row) =>
        stacked(<Badge color={COLORS[row.status]}>{statusOf(t, row)}</Badge>, progressOf(row), row.note),
    },
  ];
  if (!onDecide) return columns;

  const actions = actionsColumn<Dispute>(t('common.actions'), (dispute) =>
    decisionsFor(dispute).map((decision) => (
      <Button
        key={decision}
        size="compact-sm"
        ml={4}
        variant={decision === 'upheld' ? 'light' : 'default'}
        onClick={() => onDecide({ dispute, decision })}
      >
        {t(`disputes.decisions.${decision}`)}
      </Button>
    )),
  );
  return [...columns, actions];
}

/** A phone has no room for the columns, so the first one holds them all. The export keeps them apart. */
export const inOneColumn = (columns: Column<Dispute>[]): Column<Dispute>[] =>
  columns.map((column, index) => {
    if (index > 0) return { ...column, isOnlyExported: true };
    const render = (row: Dispute) => (
      <Stack gap={0} py="xs" align="flex-start">
        {columns.map(({ key, render }) => (
          <div key={key}>{render?.(row)}</div>
        ))}
      </Stack>
    );
    return { ...column, maxWidth: undefined, render };
  });
