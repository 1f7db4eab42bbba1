import { Button } from '@mantine/core';
import { IconListSearch } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link, useParams } from 'react-router-dom';
import { getCampaign, type Campaign } from '#contract/calls/campaigns.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { Loaded, Stale } from '#renderer/shared/components/states.tsx';
import { findingsAddress } from '#renderer/shared/findings/addresses.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { useChosenTag } from '#renderer/shared/hotels/chosen-tag.ts';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { BurnDownCard } from './burn-down-card.tsx';
import { CampaignActions } from './campaign-actions.tsx';
import classes from './campaigns.module.css';
import { HotelsCard } from './hotels-card.tsx';
import { SummaryCard } from './summary-card.tsx';

function filterAddress({ query }: Campaign, tag: string | undefined) {
  const parameters = new URLSearchParams(query);
  if (tag && !parameters.has('tag', tag)) parameters.append('tag', tag);
  return `${findingsAddress()}?${parameters.toString()}`;
}

function Details({ campaign }: { campaign: Campaign }) {
  const { t } = useTranslation();
  const { stale } = campaign.hotel_counts;
  return (
    <>
      {stale > 0 && <Stale>{t('campaigns.staleHotels', { count: stale })}</Stale>}
      <div className={classes.top}>
        <SummaryCard campaign={campaign} />
        <BurnDownCard campaign={campaign} />
      </div>
      <HotelsCard campaign={campaign} />
    </>
  );
}

function LoadedCampaign({ pid }: { pid: string }) {
  const { t } = useTranslation();
  const { tag, select } = useChosenTag();
  const query = useCall(getCampaign, { params: { pid }, query: { tag } });
  const campaign = query.data?.campaign;
  const actions = (
    <>
      {(tag || campaign?.hotel_counts.total !== 1) && <TagSelect {...select} w={180} />}
      {campaign && (
        <>
          <Button
            component={Link}
            to={filterAddress(campaign, tag)}
            variant="default"
            leftSection={<IconListSearch size={16} aria-hidden />}
          >
            {t('campaigns.openFilter')}
          </Button>
          <CampaignActions campaign={campaign} />
        </>
      )}
    </>
  );
  return (
    <Page
      title={campaign?.name ?? t('campaigns.one')}
      description={
        campaign &&
        t('campaigns.startedBy', { name: campaign.created_by_name, day: formatDate(campaign.started_on) })
      }
      back={{ to: `/work?${new URLSearchParams({ view: 'campaigns', ...(tag && { tag }) }).toString()}` }}
      actions={actions}
    >
      <Loaded query={query}>{(answer) => <Details campaign={answer.campaign} />}</Loaded>
    </Page>
  );
}

export function CampaignPage() {
  const { pid = '' } = useParams();
  return <LoadedCampaign key={pid} pid={pid} />;
}
