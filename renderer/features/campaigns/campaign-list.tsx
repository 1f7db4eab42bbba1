import { Anchor, Button, Group, Text } from '@mantine/core';
import { IconSpeakerphone } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import { type ReactNode, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { createCampaign, listCampaigns, type CampaignSummary } from '#contract/calls/campaigns.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { campaignAddress, findingsAddress } from '#renderer/shared/findings/addresses.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { withTag } from '#renderer/shared/hotels/chosen-tag.ts';
import type { Column, Sort } from '#renderer/shared/table/columns.ts';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import classes from './campaigns.module.css';
import { CountsBar, StandingBadge, verdictOf, wordCounts } from './standing.tsx';

const columnsOf = (t: TFunction, tag: string | undefined): Column<CampaignSummary>[] => [
  {
    key: 'name',
    title: t('campaigns.one'),
    value: (row) => row.name,
    render: (row) => (
      <div className={classes.words}>
        <Anchor component={Link} to={withTag(campaignAddress(row.pid), tag)} inherit fw={600}>
          {row.name}
        </Anchor>
        <Text size="xs" c="dimmed">
          {t('campaigns.hotelCount', { count: row.hotel_counts.total })}
        </Text>
        <Text size="xs" c="dimmed" hiddenFrom="sm">
          {wordCounts(row.counts)} · {t('fixes.dueOn', { date: formatDate(row.due_on) })}
        </Text>
      </div>
    ),
  },
  {
    key: 'status',
    title: t('disputes.status'),
    value: (row) => verdictOf(row).label,
    render: (row) => <StandingBadge standing={row} />,
  },
  {
    key: 'progress',
    title: t('findings.title'),
    visibleFrom: 'sm',
    value: (row) => wordCounts(row.counts),
    render: (row) => <CountsBar counts={row.counts} />,
  },
  {
    key: 'started_on',
    title: t('campaigns.started'),
    visibleFrom: 'sm',
    value: (row) => row.started_on,
    render: (row) => formatDate(row.started_on),
  },
  {
    key: 'due_on',
    title: t('campaigns.deadline'),
    visibleFrom: 'sm',
    value: (row) => row.due_on,
    render: (row) => formatDate(row.due_on),
  },
  {
    key: 'by',
    title: t('campaigns.by'),
    visibleFrom: 'md',
    maxWidth: 200,
    value: (row) => row.created_by_name,
  },
];

interface Props {
  tag?: string;
  search: string;
  /** The fields that set those two. */
  children: ReactNode;
}

export function CampaignList({ tag, search, children }: Props) {
  const { t } = useTranslation();
  const mayStart = useCan()(createCampaign);
  const [sort, setSort] = useState<Sort>();
  const columns = useMemo(() => columnsOf(t, tag), [t, tag]);
  const list = usePagedList({
    call: listCampaigns,
    query: { tag },
    rows: ({ campaigns }) => campaigns,
    columns,
    view: { search, sort, setSort },
  });
  const empty = {
    icon: IconSpeakerphone,
    title: t(tag ? 'campaigns.noneWithTag' : 'campaigns.none'),
    hint: t(mayStart ? 'campaigns.startHint' : 'campaigns.waitHint'),
  };
  return (
    <>
      <Group gap="xs" className="filters">
        {children}
        {mayStart && (
          <Button component={Link} to={findingsAddress({ tag })} variant="default">
            {t('campaigns.chooseFindings')}
          </Button>
        )}
      </Group>
      <PagedTable list={list} label={t('campaigns.title')} rowKey={(row) => row.pid} empty={empty} />
    </>
  );
}
