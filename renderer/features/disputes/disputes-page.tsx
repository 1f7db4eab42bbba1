import { Select } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  decideDispute,
  DISPUTE_STATUSES,
  listDisputes,
  openDispute,
  type DisputeStatus,
} from '#contract/calls/disputes.ts';
import { pid as pidField } from '#contract/fields.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { FocusKeeper } from '#renderer/shared/components/focus-keeper.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { useHotelList } from '#renderer/shared/hotels/hotel-list.ts';
import { HotelSelect } from '#renderer/shared/hotels/hotel-select.tsx';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { useAddressParameters } from '#renderer/shared/use-address-parameters.ts';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import { disputeColumns, inOneColumn, type Deciding } from './columns.tsx';
import { DecisionDialog } from './decision-dialog.tsx';

const BACK = { to: '/dashboard' };

function HotelFilter({ pid, onChange }: { pid: number; onChange: (pid: string | null) => void }) {
  const { t } = useTranslation();
  return (
    <HotelSelect
      w={220}
      placeholder={t('attestations.filters.oneHotel')}
      hotels={useHotelList({ withHidden: true }).data?.properties ?? []}
      value={pid}
      onChange={(hotel) => onChange(hotel && String(hotel.pid))}
    />
  );
}

export function DisputesPage() {
  const { t } = useTranslation();
  const can = useCan();
  const [status, setStatus] = useState<DisputeStatus>();
  const [deciding, setDeciding] = useState<Deciding>();
  // Only a link narrows the list so, and each filter shows until it is cleared.
  const { text, change } = useAddressParameters<'hotel' | 'tag'>();
  const [propertyPid, tag] = [pidField.safeParse(text('hotel')).data, text('tag')];
  const columns = useMemo(() => disputeColumns(t, can(decideDispute) ? setDeciding : undefined), [t, can]);
  const list = usePagedList({
    call: listDisputes,
    query: { status, propertyPid, tag },
    rows: ({ disputes }) => disputes,
    columns: useIsPhone() ? inOneColumn(columns) : columns,
  });

  const filters = (
    <>
      {propertyPid && <HotelFilter pid={propertyPid} onChange={(hotel) => change({ hotel })} />}
      {tag && <TagSelect value={tag} onChange={(tag) => change({ tag })} />}
      <Select
        aria-label={t('disputes.status')}
        w={170}
        data={[
          { value: 'all', label: t('disputes.anyStatus') },
          ...DISPUTE_STATUSES.map((value) => ({
            value,
            label: value === 'expired' ? t('disputes.expiredOrClosed') : t(`disputes.statuses.${value}`),
          })),
        ]}
        value={status ?? 'all'}
        onChange={(chosen) => setStatus(DISPUTE_STATUSES.find((known) => known === chosen))}
      />
      <SearchBox label={t('common.search')} onSearch={list.setSearch} />
    </>
  );

  return (
    <Page title={t('disputes.title')} description={t('disputes.description')} back={BACK} actions={filters}>
      <FocusKeeper>
        <PagedTable
          list={list}
          label={t('disputes.title')}
          rowKey={({ pid }) => pid}
          empty={{
            icon: IconFlag,
            title: t('disputes.none'),
            hint: status ? t('disputes.noneWithStatus') : can(openDispute) && t('disputes.noneHint'),
          }}
        />
      </FocusKeeper>
      {deciding && <DecisionDialog {...deciding} onClose={() => setDeciding(undefined)} />}
    </Page>
  );
}
