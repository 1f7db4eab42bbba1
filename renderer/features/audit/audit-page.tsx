import { Group, Select } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AUDIT_KINDS, listAuditEntries, type AuditEntry, type AuditKind } from '#contract/calls/audit.ts';
import { listProperties } from '#contract/calls/properties.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { EvidenceTabs } from '#renderer/shared/evidence/evidence-tabs.tsx';
import { HotelSelect } from '#renderer/shared/hotels/hotel-select.tsx';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { auditColumns } from './audit-columns.tsx';
import { EntryDialog } from './entry-dialog.tsx';

const EVERY_KIND = 'all';

function DayFilter({ label, onChange }: { label: string; onChange: (day: string | undefined) => void }) {
  return (
    <DayInput
      clearable
      w={190}
      aria-label={label}
      leftSection={label}
      leftSectionWidth={48}
      onChange={(day) => onChange(day ?? undefined)}
    />
  );
}

function HotelFilter({ value, onChange }: { value?: number; onChange: (pid: number | undefined) => void }) {
  const hotels = useCall(listProperties);
  return (
    <HotelSelect
      w={220}
      hotels={hotels.data?.properties ?? []}
      error={hotels.error && wordError(hotels.error)}
      value={value ?? null}
      onChange={(hotel) => onChange(hotel?.pid)}
    />
  );
}

export function AuditPage() {
  const { t } = useTranslation();
  const hasRoles = useFeature('roles');
  const [propertyPid, setPropertyPid] = useState<number>();
  const [kind, setKind] = useState<AuditKind>();
  const [from, setFrom] = useState<string>();
  const [to, setTo] = useState<string>();
  const [opened, setOpened] = useState<AuditEntry>();

  const list = usePagedList({
    call: listAuditEntries,
    query: { propertyPid, kind, from, to },
    rows: (answer) => answer.entries,
    columns: auditColumns(t, setOpened),
  });

  const filters = (
    <>
      {hasRoles && <HotelFilter value={propertyPid} onChange={setPropertyPid} />}
      <Select
        aria-label={t('audit.kind')}
        w={190}
        allowDeselect={false}
        data={[EVERY_KIND, ...AUDIT_KINDS].map((value) => ({ value, label: t(`audit.kinds.${value}`) }))}
        value={kind ?? EVERY_KIND}
        onChange={(value) => setKind(AUDIT_KINDS.find((known) => known === value))}
      />
      <DayFilter label={t('audit.from')} onChange={setFrom} />
      <DayFilter label={t('audit.to')} onChange={setTo} />
      <SearchBox label={t('audit.search')} onSearch={list.setSearch} />
    </>
  );

  return (
    <Page title={t('audit.title')} description={t('audit.description')}>
      <EvidenceTabs />
      <Group gap="xs">{filters}</Group>
      <PagedTable
        list={list}
        label={t('audit.title')}
        rowKey={({ pid }) => pid}
        empty={{ icon: IconHistory, title: t('audit.empty'), hint: t('audit.emptyHint') }}
      />
      {opened && <EntryDialog entry={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}
