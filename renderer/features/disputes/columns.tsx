import { Anchor, Badge, Button, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Decision, Dispute, DisputeStatus } from '#contract/calls/disputes.ts';
import { formatDate } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { faultOf, joined, requestOf } from './words.ts';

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
const deciderOf = ({ decided_by, decided_at, note }: Dispute) =>
  joined(decided_by, decided_at && formatDate(decided_at), note);

const twoLines = (first: ReactNode, second: string) => (
  <div style={{ minWidth: 0, paddingBlock: 4, whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
    <Text component="div" inherit lineClamp={3}>
      {first}
    </Text>
    <Text size="xs" c="dimmed" lineClamp={3} title={second}>
      {second}
    </Text>
  </div>
);

function decisionsFor({ status, may_decide }: Dispute): Decision[] {
  if (may_decide) return ['upheld', 'rejected'];
  return status === 'upheld' ? ['revoked'] : [];
}

/** `onDecide` is given for those who may decide. */
export function disputeColumns(t: TFunction, onDecide?: (deciding: Deciding) => void): Column<Dispute>[] {
  const noteOf = (row: Dispute) =>
    onDecide && row.status === 'waiting' && !row.may_decide ? t('disputes.forSomeoneElse') : deciderOf(row);

  const columns: Column<Dispute>[] = [
    {
      key: 'property_name',
      title: t('hotels.property'),
      maxWidth: 180,
      value: (row) => row.property_name,
      render: (row) => (
        <Anchor
          component={Link}
          to={`/fixes?hotel=${row.property_pid}`}
          inherit
          lineClamp={3}
          title={row.property_name}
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
      render: (row) => twoLines(row.subject, faultOf(t, row)),
    },
    {
      key: 'reason',
      title: t('disputes.kind'),
      maxWidth: 320,
      value: (row) => joined(requestOf(t, row), row.reason),
      render: (row) => twoLines(requestOf(t, row), row.reason),
    },
    {
      key: 'asked_at',
      title: t('disputes.askedBy'),
      maxWidth: 160,
      value: askerOf,
      render: (row) => twoLines(row.asked_by, formatDate(row.asked_at)),
    },
    {
      key: 'waiting_first',
      title: t('disputes.status'),
      maxWidth: 200,
      value: (row) => joined(t(`disputes.statuses.${row.status}`), deciderOf(row)),
      render: (row) =>
        twoLines(
          <Badge color={COLORS[row.status]}>{t(`disputes.statuses.${row.status}`)}</Badge>,
          noteOf(row),
        ),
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
