import { Badge, Checkbox } from '@mantine/core';
import type { TFunction } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import { listProperties } from '#contract/calls/properties.ts';
import { listSites, type Site, updateSite } from '#contract/calls/sites.ts';
import type { BuiltInSource } from '#contract/catalogue/index.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Stale } from '#renderer/shared/components/states.tsx';
import { isOffered } from '#renderer/shared/hotels/hotel-options.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { Flag } from '../frame/flag.tsx';
import { ListPage } from '../frame/list-page.tsx';
import { LinkSuggestions } from './link-suggestions.tsx';
import { GuestMark, LinkSelect } from './site-controls.tsx';

function healthOf(t: TFunction, site: Site) {
  if (site.is_listed === false) return { color: 'yellow', text: t('sites.unlisted') };
  if (!site.is_health) return { color: 'red', text: t('sites.unhealthy') };
  if (site.is_silent) return { color: 'yellow', text: t('sites.silent') };
  return { color: 'green', text: t('sites.healthy') };
}

function Health({ site }: { site: Site }) {
  const { color, text } = healthOf(useTranslation().t, site);
  return <Badge color={color}>{text}</Badge>;
}

interface Props {
  source: BuiltInSource;
  /** Changes the columns, whose keys are `pid`, `name`, `is_health`, `link_to` and `is_guest`. */
  arrangeColumns?: (columns: Column<Site>[]) => Column<Site>[];
  actions?: ReactNode;
  /** How sites come to be, where that is not by a sync. */
  emptyHint?: string;
  pageSize?: number;
}

const asTheyAre = (columns: Column<Site>[]) => columns;

/** A vendor's sites, and the hotels that they count for. */
export function SitesPage({ source, arrangeColumns = asTheyAre, actions, emptyHint, pageSize }: Props) {
  const { t } = useTranslation();
  const can = useCan();
  const mayLink = can(updateSite);
  const hasMarks = useFeature('site-marks');
  const [unlinkedOnly, setUnlinkedOnly] = useState(useSearchParams()[0].has('unlinked') && mayLink);
  const hotels = useCall(listProperties, undefined, { enabled: mayLink });
  const hotelNames = hotels.data?.properties.filter(isOffered).map(({ name }) => name);

  const columns: Column<Site>[] = [
    { key: 'pid', title: t('common.id'), value: ({ pid }) => pid, width: 72 },
    { key: 'name', title: t('integrations.columns.name'), value: ({ name }) => name, maxWidth: 320 },
    {
      key: 'is_health',
      title: t('sites.health'),
      value: (site) => site.is_health,
      exported: (site) => healthOf(t, site).text,
      render: (site) => <Health site={site} />,
    },
    {
      key: 'link_to',
      title: t('sites.linkTo'),
      value: (site) => site.link_to,
      render: (site) =>
        mayLink ? <LinkSelect site={site} hotelNames={hotelNames} /> : site.link_to || t('sites.none'),
    },
  ];
  if (hasMarks) {
    columns.push({
      key: 'is_guest',
      title: t('sites.guest'),
      align: 'center',
      exported: (site) => site.is_guest,
      render: (site) => (mayLink ? <GuestMark site={site} /> : <Flag value={site.is_guest === true} />),
    });
  }

  const list = usePagedList({
    call: listSites,
    query: { type: source, unlinked: unlinkedOnly ? 'true' : undefined },
    rows: (answer) => answer.sites,
    columns: arrangeColumns(columns),
    pageSize,
  });

  const filter = hasMarks && mayLink && (
    <Checkbox
      label={t('sites.unlinkedOnly')}
      mr="xs"
      checked={unlinkedOnly}
      onChange={(event) => setUnlinkedOnly(event.currentTarget.checked)}
    />
  );

  return (
    <ListPage
      list={list}
      description={hasMarks ? t('sites.descriptionWithGuests') : t('sites.description')}
      rowKey={({ pid }) => pid}
      emptyHint={emptyHint}
      filterHint={unlinkedOnly ? t('sites.allLinked') : undefined}
      actions={
        <>
          {filter}
          {actions}
        </>
      }
    >
      {mayLink && <LinkSuggestions source={source} />}
      {hotels.error && (
        <Stale onRetry={hotels.refetch}>{t('sites.noHotels', { cause: wordError(hotels.error) })}</Stale>
      )}
    </ListPage>
  );
}
