import { Badge, Button, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Site } from '#contract/calls/sites.ts';
import { addThreatSpikeSite, deleteThreatSpikeSite, setSiteKey } from '#contract/calls/threatspikelabs.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { formatDate } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { DeleteSite } from '../sites/delete-site.tsx';
import { SitesPage } from '../sites/sites-page.tsx';
import { AddSite } from './add-site.tsx';
import { PAGE_SIZE } from './page-size.ts';
import { SiteKey } from './site-key.tsx';

function LastData({ site }: { site: Site }) {
  const { t } = useTranslation();
  if (!site.is_health) return <Badge color="red">{t('threatSpikePages.syncFailed')}</Badge>;
  return (
    <Text span inherit c={site.last_arrival_at ? undefined : 'dimmed'}>
      {site.last_arrival_at ? formatDate(site.last_arrival_at) : t('sync.never')}
    </Text>
  );
}

export function ThreatSpikeSitesPage() {
  const { t } = useTranslation();
  const can = useCan();
  const hasSetup = useFeature('threatspike-setup');
  const [isAdding, setAdding] = useState(false);

  const keyColumn: Column<Site> = {
    key: 'api_key',
    title: t('configuration.apiKey'),
    render: (site) =>
      can(setSiteKey) ? <SiteKey site={site} /> : site.api_key || t('threatSpikePages.noKey'),
  };
  const actions = actionsColumn<Site>(t('common.actions'), (site) => (
    <DeleteSite
      name={site.name}
      onDelete={() => send(deleteThreatSpikeSite, { params: { pid: site.pid } })}
    />
  ));

  function arrangeColumns(usual: Column<Site>[]): Column<Site>[] {
    const pick = (...keys: string[]) => usual.filter(({ key }) => keys.includes(key));
    const plain: Column<Site>[] = [
      ...pick('name').map((column) => ({ ...column, maxWidth: 240 })),
      ...(can('settings.read') ? [keyColumn] : []),
    ];
    if (!hasSetup) return plain;
    return [
      ...plain,
      ...pick('link_to', 'is_guest'),
      {
        key: 'last_arrival_at',
        title: t('threatSpikePages.lastData'),
        exported: (site) => (site.is_health ? site.last_arrival_at : t('threatSpikePages.syncFailed')),
        render: (site) => <LastData site={site} />,
      },
      ...(can(deleteThreatSpikeSite) ? [actions] : []),
    ];
  }

  const add = (
    <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setAdding(true)}>
      {t('threatSpikePages.addSite')}
    </Button>
  );

  return (
    <>
      <SitesPage
        source="threatSpikeLabs"
        pageSize={PAGE_SIZE}
        arrangeColumns={arrangeColumns}
        actions={hasSetup && can(addThreatSpikeSite) && add}
        emptyHint={hasSetup ? t('threatSpikePages.noSitesHint') : undefined}
      />
      {isAdding && <AddSite onClose={() => setAdding(false)} />}
    </>
  );
}
