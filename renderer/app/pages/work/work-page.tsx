import { Attestations } from '#renderer/features/attestations/attestations.tsx';
import { CampaignList } from '#renderer/features/campaigns/campaign-list.tsx';
import { DisputeList } from '#renderer/features/disputes/dispute-list.tsx';
import { Work } from '#renderer/features/work/work.tsx';

export const WorkPage = () => (
  <Work Campaigns={CampaignList} Disputes={DisputeList} Attestations={Attestations} />
);
