import { IconDevices } from '@tabler/icons-react';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { DEVICE_KEPT_DAYS, listDevices } from '#contract/calls/devices.ts';
import { useMeta } from '#renderer/shared/api/meta.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { SignInRulesCard } from '#renderer/shared/sign-in-rules/sign-in-rules-card.tsx';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { deviceColumns } from './device-columns.tsx';

export function DevicesPage() {
  const { t } = useTranslation();
  const { minimum_app: minimum } = useMeta();
  const list = usePagedList({
    call: listDevices,
    rows: (answer) => answer.devices,
    columns: useMemo(() => deviceColumns(t), [t]),
  });

  return (
    <Page
      title={t('devices.title')}
      description={
        <>
          {t('devices.description', { days: DEVICE_KEPT_DAYS })}{' '}
          {minimum && t('devices.minimum', { version: minimum.version })}
        </>
      }
      back={{ to: '/users' }}
      actions={<SearchBox label={t('common.search')} onSearch={list.setSearch} />}
    >
      <PagedTable
        list={list}
        label={t('devices.title')}
        rowKey={({ pid }) => pid}
        empty={{ icon: IconDevices, title: t('devices.empty') }}
      />
      <SignInRulesCard />
    </Page>
  );
}
