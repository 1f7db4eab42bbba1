import { Button } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate } from 'react-router-dom';
import { getAttention, type Attention } from '#contract/calls/attention.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { AcknowledgeScope } from '#renderer/shared/findings/acknowledge-scope.tsx';
import { REFRESH_MS } from '#renderer/shared/findings/use-urgent.ts';
import { useChosenTag, withTag } from '#renderer/shared/hotels/chosen-tag.ts';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import classes from './attention.module.css';
import {
  blindSpotEntries,
  cappedEntries,
  disputeEntries,
  dropEntries,
  listedAdminEntries,
  staleEntries,
  unlinkedEntries,
  warningEntries,
  weightEntries,
} from './entries.tsx';
import { EntryList } from './entry-list.tsx';
import { UrgentList } from './urgent-list.tsx';

function Lists({ attention, tag }: { attention: Attention; tag: string | undefined }) {
  const { t } = useTranslation();
  const can = useCan();
  const { blind_spots: spots, capped, urgent } = attention;
  // A hidden hotel's cap may be among the urgent findings alone.
  const isAnyCapped = capped.length > 0 || urgent?.findings.some(({ cap }) => cap !== null);
  // With no score to look at, "none is capped" would be no good news.
  const ifScored = (none: string) =>
    spots && spots.unscored.length === spots.open_hotels ? undefined : none;
  return (
    <div className={classes.lists}>
      <div>
        {spots && (
          <EntryList
            title={t('attention.blindSpots.title')}
            none={ifScored(t('attention.blindSpots.none'))}
            entries={blindSpotEntries(t, spots, tag)}
          />
        )}
        <EntryList title={t('attention.warnings.title')} entries={warningEntries(t, attention)} />
        <EntryList
          title={t('attention.capped.title')}
          none={isAnyCapped ? undefined : ifScored(t('attention.capped.none'))}
          entries={cappedEntries(t, attention)}
        />
        <EntryList title={t('attention.drops.title')} entries={dropEntries(t, attention)} />
        <EntryList
          title={t('attention.weights.title')}
          description={t('attention.weights.description')}
          entries={weightEntries(t, attention, can)}
        />
        <EntryList
          title={t('attention.listedAdmins.title')}
          description={t('attention.listedAdmins.description')}
          entries={listedAdminEntries(t, attention)}
        />
      </div>
      <div>
        <EntryList
          title={t('attention.stale.title')}
          none={ifScored(t('attention.stale.none'))}
          entries={staleEntries(t, attention, can)}
        />
        {!tag && can({ permission: 'links.edit', scope: 'group' }) && (
          <EntryList
            title={t('attention.unlinked.title')}
            none={t('attention.unlinked.none')}
            entries={unlinkedEntries(t, attention)}
          />
        )}
        <EntryList
          title={t('attention.disputes.title')}
          none={t('attention.disputes.none')}
          entries={disputeEntries(t, attention)}
        />
      </div>
    </div>
  );
}

export function AttentionPage() {
  const { t } = useTranslation();
  const isOffered = useFeature('attention');
  const { tag, select } = useChosenTag();
  const query = useCall(
    getAttention,
    { query: { tag } },
    { enabled: isOffered, staleTime: 0, refetchInterval: REFRESH_MS },
  );
  if (!isOffered) return <Navigate to="/dashboard" replace />;

  const subscribe = (
    <Button component={Link} to="/account" variant="default" leftSection={<IconMail size={16} aria-hidden />}>
      {t('attention.subscribe')}
    </Button>
  );
  return (
    <Page
      title={t('attention.title')}
      description={t('attention.description')}
      back={{ to: withTag('/dashboard', tag) }}
      actions={
        <>
          <TagSelect {...select} />
          {subscribe}
        </>
      }
    >
      <Loaded query={query}>
        {(attention) => (
          <AcknowledgeScope>
            <UrgentList key={tag} attention={attention} tag={tag} />
            <Lists attention={attention} tag={tag} />
          </AcknowledgeScope>
        )}
      </Loaded>
    </Page>
  );
}
