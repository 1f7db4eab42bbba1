import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listExemptions } from '#contract/calls/manual-entries.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { type Address, isNarrowed } from './address.ts';
import { CardList, Subject, unsorted } from './card-list.tsx';
import { exemptionColumns } from './columns.ts';

/** When groups were not applicable at a hotel, who said so, and why. */
export function ExemptionList({ address }: { address: Address }) {
  const { t } = useTranslation();
  const list = usePagedList({
    call: listExemptions,
    query: address.scope,
    rows: ({ exemptions }) => exemptions,
    columns: exemptionColumns(t),
    view: unsorted(address.search),
  });

  return (
    <CardList
      label={t('attestations.states.not_applicable')}
      list={list}
      rowKey={({ pid }) => pid}
      isNarrowed={isNarrowed(address)}
      empty={{ title: t('attestations.none.exemptions') }}
    >
      {({ reason, started_by, started_at, ended_by, ended_at, ...subject }) => (
        <>
          <div>
            <Subject {...subject} />
          </div>
          <Text size="sm">{reason}</Text>
          <Text size="xs" c="dimmed">
            {t('attestations.exemptions.started', { name: started_by, date: formatDate(started_at) })}
            <br />
            {ended_at
              ? t('attestations.exemptions.ended', { date: formatDate(ended_at) })
              : t('attestations.exemptions.lasts')}
            {ended_by && ` · ${ended_by}`}
          </Text>
        </>
      )}
    </CardList>
  );
}
