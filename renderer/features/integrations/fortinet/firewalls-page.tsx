import { useTranslation } from 'react-i18next';
import { deleteFirewallSite } from '#contract/calls/fortinet.ts';
import type { Site } from '#contract/calls/sites.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { DeleteSite } from '../sites/delete-site.tsx';
import { SitesPage } from '../sites/sites-page.tsx';

function DeleteFirewall({ site }: { site: Site }) {
  const { t } = useTranslation();
  const serial = site.external_id;
  return (
    <DeleteSite
      name={serial && serial !== site.name ? `${site.name} (${serial})` : site.name}
      note={t('fortinetPages.deleteNote')}
      onDelete={() => send(deleteFirewallSite, { params: { pid: site.pid } })}
    />
  );
}

/** The sites, with when each last logged: that, not a sync, is what keeps a firewall's score fresh. */
export function FirewallsPage() {
  const { t } = useTranslation();
  const can = useCan();
  const hasSerials = useFeature('fortinet-sites');
  if (!useFeature('fortinet-logs')) return <SitesPage source="fortinet" />;

  const serial: Column<Site> = {
    key: 'serial',
    title: t('fortinetPages.serial'),
    value: (site) => site.external_id,
    maxWidth: 180,
  };
  const newestLine: Column<Site> = {
    key: 'last_arrival_at',
    title: t('fortinetPages.newestLine'),
    value: (site) => site.last_arrival_at,
    render: (site) => formatDateTime(site.last_arrival_at),
  };
  const actions = actionsColumn<Site>(t('common.actions'), (site) => <DeleteFirewall site={site} />);

  function arrangeColumns(usual: Column<Site>[]) {
    if (!hasSerials) return [...usual, newestLine];
    return [
      ...usual.flatMap((column) => (column.key === 'name' ? [column, serial] : column)),
      newestLine,
      ...(can(deleteFirewallSite) ? [actions] : []),
    ];
  }

  return (
    <SitesPage source="fortinet" arrangeColumns={arrangeColumns} emptyHint={t('fortinetPages.noSitesHint')} />
  );
}
