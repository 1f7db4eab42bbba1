import { useTranslation } from 'react-i18next';
import type { Site } from '#contract/calls/sites.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { SitesPage } from '../sites/sites-page.tsx';

/** The sites, with when each last logged: that, not a sync, is what keeps a firewall's score fresh. */
export function FirewallsPage() {
  const { t } = useTranslation();
  if (!useFeature('fortinet-logs')) return <SitesPage />;

  const newestLine: Column<Site> = {
    key: 'last_arrival_at',
    title: t('fortinetPages.newestLine'),
    value: (site) => site.last_arrival_at,
    render: (site) => formatDateTime(site.last_arrival_at),
  };
  return (
    <SitesPage
      arrangeColumns={(columns) => [...columns, newestLine]}
      emptyHint={t('fortinetPages.noSitesHint')}
    />
  );
}
