import { Group, Select } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { decideDispute, DISPUTE_STATUSES, listDisputes, openDispute } from '#contract/calls/disputes.ts';
import { pid } from '#contract/fields.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { HotelFilter } from '#renderer/shared/hotels/hotel-filter.tsx';
import type { Sort } from '#renderer/shared/table/columns.ts';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { useAddressParameters } from '#renderer/shared/use-address-parameters.ts';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import { disputeColumns, inOneColumn, type Deciding } from './columns.tsx';
import { DecisionDialog } from './decision-dialog.tsx';

/** The disputes of the user's hotels, those that wait first. `children` are the fields that set the search and the tag. */
export function DisputeList({ children }: { children?: ReactNode }) {
  const { t } = useTranslation();
  const can = useCan();
  const [deciding, setDeciding] = useState<Deciding>();
  const [sort, setSort] = useState<Sort>();
  const { text, oneOf, change } = useAddressParameters<'hotel' | 'tag' | 'status' | 'search'>();
  const status = oneOf('status', DISPUTE_STATUSES);
  const propertyPid = pid.safeParse(text('hotel')).data;
  const columns = useMemo(() => disputeColumns(t, can(decideDispute) ? setDeciding : undefined), [t, can]);
  const list = usePagedList({
    call: listDisputes,
    query: { status, propertyPid, tag: text('tag') },
    rows: ({ disputes }) => disputes,
    columns: useIsPhone() ? inOneColumn(columns) : columns,
    view: { search: text('search') ?? '', sort, setSort },
  });

  return (
    <>
      <Group gap="xs" align="flex-start" className="filters">
        {children}
        <Select
          aria-label={t('disputes.status')}
          w={170}
          data={[
            { value: 'all', label: t('work.statuses.all') },
            ...DISPUTE_STATUSES.map((value) => ({
              value,
              label: value === 'expired' ? t('disputes.expiredOrClosed') : t(`disputes.statuses.${value}`),
            })),
          ]}
          value={status ?? 'all'}
          onChange={(chosen) => change({ status: chosen === 'all' ? null : chosen })}
        />
        <HotelFilter value={propertyPid} onChange={(hotel) => change({ hotel })} />
      </Group>
      <PagedTable
        list={list}
        label={t('disputes.title')}
        rowKey={(row) => row.pid}
        empty={{
          icon: IconFlag,
          title: t('disputes.none'),
          hint: status ? t('disputes.noneWithStatus') : can(openDispute) && t('disputes.noneHint'),
        }}
      />
      {deciding && <DecisionDialog {...deciding} onClose={() => setDeciding(undefined)} />}
    </>
  );
}
