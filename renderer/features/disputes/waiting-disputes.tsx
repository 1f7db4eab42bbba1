import { Button } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { listDisputes } from '#contract/calls/disputes.ts';
import type { Sort } from '#renderer/shared/table/columns.ts';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import { type Deciding, disputeColumns, inOneColumn } from './columns.tsx';
import { DecisionDialog } from './decision-dialog.tsx';

/** The disputes that this user can decide, the oldest first. */
export function WaitingDisputes({ tag, search }: { tag?: string; search: string }) {
  const { t } = useTranslation();
  const [deciding, setDeciding] = useState<Deciding>();
  const [sort, setSort] = useState<Sort>('asked_at');
  const columns = useMemo(() => disputeColumns(t, setDeciding), [t]);
  const list = usePagedList({
    call: listDisputes,
    query: { may_decide: 'true', tag },
    rows: ({ disputes }) => disputes,
    columns: useIsPhone() ? inOneColumn(columns) : columns,
    view: { search, sort, setSort },
  });
  const action = (
    <Button component={Link} to="/disputes" variant="default">
      {t('fixes.seeDisputes')}
    </Button>
  );

  return (
    <>
      <PagedTable
        list={list}
        label={t('disputes.title')}
        rowKey={({ pid }) => pid}
        empty={{ icon: IconFlag, title: t('work.noDisputes'), hint: t('work.noDisputesHint'), action }}
      />
      {deciding && <DecisionDialog {...deciding} onClose={() => setDeciding(undefined)} />}
    </>
  );
}
