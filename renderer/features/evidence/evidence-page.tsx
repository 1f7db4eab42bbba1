import { Button, Group } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { getEvidence } from '#contract/calls/evidence.ts';
import { hasStatus } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { Failed, Loaded } from '#renderer/shared/components/states.tsx';
import { EvidenceTabs } from '#renderer/shared/evidence/evidence-tabs.tsx';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { useAddress } from './address.ts';
import { HotelChoice } from './hotel-choice.tsx';
import { PackButton } from './pack-button.tsx';
import { PeriodChoice } from './period-choice.tsx';
import { RequirementList } from './requirement-list.tsx';

export function EvidencePage() {
  const { t } = useTranslation();
  const address = useAddress();
  const { query, chosen, search, visit, change } = address;
  const evidence = useCall(getEvidence, { query });

  const pack = (
    <PackButton
      from={query.from ?? ''}
      to={query.to ?? ''}
      tag={query.tag}
      propertyPids={chosen.map(Number)}
      disabled={!evidence.data?.hotels.length}
    />
  );

  return (
    <Page title={t('navigation.evidence')} description={t('evidence.judgement')} actions={pack}>
      <EvidenceTabs />
      <Group key={visit} gap="xs" align="flex-start" className="filters">
        <PeriodChoice value={query} onChange={change} />
        <TagSelect value={query.tag ?? null} onChange={(tag) => change({ tag })} />
        <HotelChoice value={chosen} onChange={(pids) => change({ propertyPids: pids.join() })} />
        <SearchBox
          label={t('evidencePage.find')}
          defaultValue={search}
          onSearch={(typed) => change({ search: typed })}
        />
      </Group>
      {hasStatus(evidence.error, 400, 403, 404) ? (
        <Failed error={evidence.error} onRetry={evidence.refetch}>
          <Button component={Link} to="/evidence" variant="default" size="xs">
            {t('evidencePage.reset')}
          </Button>
        </Failed>
      ) : (
        <Loaded query={evidence}>{(data) => <RequirementList evidence={data} address={address} />}</Loaded>
      )}
    </Page>
  );
}
