import { Badge, Group, Select, Tabs } from '@mantine/core';
import { type ComponentType, type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useCan } from '#renderer/shared/api/permissions.ts';
import type { AttestationView } from '#renderer/shared/attestations/address.ts';
import { FocusKeeper } from '#renderer/shared/components/focus-keeper.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { Loading } from '#renderer/shared/components/states.tsx';
import { formatCount } from '#renderer/shared/format.ts';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { type Address, STATUS_CHOICES, useAddress } from './address.ts';
import { TaskList } from './task-list.tsx';
import { useViews, type View } from './views.ts';
import classes from './work.module.css';

/** The lists of other features. Each is handed the filters that every tab has, and adds its own. */
interface Props {
  Campaigns: ComponentType<{ tag?: string; search: string; children: ReactNode }>;
  Disputes: ComponentType<{ children: ReactNode }>;
  Attestations: ComponentType<{ view: AttestationView; children: ReactNode }>;
}

/** The search and the tag go from one tab to the next. These do not. */
const TAB_FILTERS_CLEARED = { status: null, sort: null, state: null, hotel: null, group: null };

function ViewTab({ name, count, isLate }: View) {
  const { t } = useTranslation();
  return (
    <Tabs.Tab value={name}>
      {t(`work.views.${name}`)}{' '}
      {count !== undefined && (
        <Badge component="span" color={isLate ? 'red' : 'gray'} className="figures">
          {formatCount(count)}
        </Badge>
      )}
    </Tabs.Tab>
  );
}

function Filters({ view, address }: { view: View['name']; address: Address }) {
  const { t } = useTranslation();
  const { search, status, tag, change, visit } = address;
  // A manager has few hotels, most often one.
  const hasTags = useCan()('data.read') || tag !== undefined;
  return (
    <>
      <SearchBox
        key={visit}
        label={t('common.search')}
        defaultValue={search}
        onSearch={(search) => change({ search })}
      />
      {(view === 'mine' || view === 'hotels') && (
        <Select
          aria-label={t('disputes.status')}
          w={150}
          data={STATUS_CHOICES.map((value) => ({ value, label: t(`work.statuses.${value}`) }))}
          value={status}
          onChange={(chosen) => change({ status: chosen === 'open' ? null : chosen })}
        />
      )}
      {hasTags && <TagSelect value={tag ?? null} onChange={(tag) => change({ tag })} />}
    </>
  );
}

function Panel({ view, address, ...lists }: Props & { view: View['name']; address: Address }) {
  const { Campaigns, Disputes, Attestations } = lists;
  const filters = <Filters view={view} address={address} />;
  if (view === 'disputes') return <Disputes>{filters}</Disputes>;
  if (view === 'attestations') {
    return <Attestations view={address.attestationView ?? view}>{filters}</Attestations>;
  }
  if (view === 'campaigns') {
    return (
      <Campaigns tag={address.tag} search={address.search}>
        {filters}
      </Campaigns>
    );
  }
  return (
    <>
      <Group gap="xs" className="filters">
        {filters}
      </Group>
      <TaskList key={view} view={view} address={address} />
    </>
  );
}

function Lists(props: Props) {
  const { t } = useTranslation();
  const address = useAddress();
  const { tag, change } = address;
  const { views, first } = useViews(tag);
  const named = (asked?: string | null) => views.find(({ name }) => name === asked);
  const view = named(address.attestationView ? 'attestations' : address.view)?.name;
  // Once in the address, the first list stays open whatever becomes of its tasks.
  useEffect(() => {
    if (!view && first) change({ view: first });
  });
  if (!view) return <Loading />;

  return (
    <Tabs
      color="var(--app-accent)"
      value={view}
      onChange={(chosen) => change({ view: named(chosen)?.opensOn ?? chosen, ...TAB_FILTERS_CLEARED })}
      classNames={{ root: classes.filling, panel: classes.filling, list: classes.tabs, tab: classes.tab }}
    >
      <Tabs.List aria-label={t('work.lists')}>
        {views.map((each) => (
          <ViewTab key={each.name} {...each} />
        ))}
      </Tabs.List>
      <Tabs.Panel value={view}>
        <FocusKeeper>
          <Panel {...props} view={view} address={address} />
        </FocusKeeper>
      </Tabs.Panel>
    </Tabs>
  );
}

export function Work(props: Props) {
  const { t } = useTranslation();
  return (
    <Page title={t('navigation.work')}>
      <Lists {...props} />
    </Page>
  );
}
