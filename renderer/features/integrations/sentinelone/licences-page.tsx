import { useTranslation } from 'react-i18next';
import { listLicences } from '#contract/calls/sentinelone.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { countColumn } from '../frame/table-columns.ts';

export function LicencesPage() {
  const { t } = useTranslation();
  const list = usePagedList({
    call: listLicences,
    rows: (answer) => answer.licences,
    columns: [
      { key: 'pid', title: t('common.id'), value: ({ pid }) => pid, width: 72 },
      { key: 'name', title: t('integrations.columns.name'), value: ({ name }) => name, maxWidth: 480 },
      countColumn('active', t('sentinelOnePages.activeLicences')),
    ],
  });

  return <ListPage list={list} rowsAreSites description={t('sentinelOnePages.licences')} />;
}
