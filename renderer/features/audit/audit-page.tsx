import { Group, Select } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AUDIT_KINDS, listAuditEntries, type AuditEntry } from '#contract/calls/audit.ts';
import { day, pid } from '#contract/fields.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { EvidenceTabs } from '#renderer/shared/evidence/evidence-tabs.tsx';
import { HotelFilter } from '#renderer/shared/hotels/hotel-filter.tsx';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { useAddressParameters } from '#renderer/shared/use-address-parameters.ts';
import { auditColumns } from './audit-columns.tsx';
import { EntryDialog } from './entry-dialog.tsx';

const EVERY_KIND = 'all';

interface DayProps {
  label: string;
  value: string | undefined;
  onChange: (day: string | null) => void;
}

const DayFilter = ({ label, value, onChange }: DayProps) => (
  <DayInput
    clearable
    w={190}
    aria-label={label}
    leftSection={label}
    leftSectionWidth={48}
    value={value ?? null}
    onChange={onChange}
  />
);

export function AuditPage() {
  const { t } = useTranslation();
  const hasRoles = useFeature('roles');
  const { text, oneOf, change } = useAddressParameters<'hotel' | 'kind' | 'from' | 'to'>();
  const propertyPid = pid.safeParse(text('hotel')).data;
  const kind = oneOf('kind', AUDIT_KINDS);
  const [from, to] = [day.safeParse(text('from')).data, day.safeParse(text('to')).data];
  const [opened, setOpened] = useState<AuditEntry>();

  const list = usePagedList({
    call: listAuditEntries,
    query: { propertyPid, kind, from, to },
    rows: (answer) => answer.entries,
    columns: auditColumns(t, setOpened),
  });

  const filters = (
    <>
      {hasRoles && <HotelFilter value={propertyPid} onChange={(hotel) => change({ hotel })} />}
      <Select
        aria-label={t('audit.kind')}
        w={190}
        allowDeselect={false}
        data={[EVERY_KIND, ...AUDIT_KINDS].map((value) => ({ value, label: t(`audit.kinds.${value}`) }))}
        value={kind ?? EVERY_KIND}
        onChange={(value) => change({ kind: value === EVERY_KIND ? null : value })}
      />
      <DayFilter label={t('audit.from')} value={from} onChange={(from) => change({ from })} />
      <DayFilter label={t('audit.to')} value={to} onChange={(to) => change({ to })} />
      <SearchBox label={t('audit.search')} onSearch={list.setSearch} />
    </>
  );

  return (
    <Page title={t('audit.title')} description={t('audit.description')}>
      <EvidenceTabs />
      <Group gap="xs" className="filters">
        {filters}
      </Group>
      <PagedTable
        list={list}
        label={t('audit.title')}
        rowKey={(entry) => entry.pid}
        empty={{ icon: IconHistory, title: t('audit.empty'), hint: t('audit.emptyHint') }}
      />
      {opened && <EntryDialog entry={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}
