import { Tabs } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { Empty } from '#renderer/shared/components/states.tsx';
import { useHasWeights } from '#renderer/shared/weights/source-weights.ts';
import { PageTabs } from '../configuration/page-tabs.tsx';
import { RefreshButton } from '../frame/refresh-button.tsx';
import { SourcePage } from '../frame/source-page.tsx';
import { CoreWeights } from '../scores/core-weights.tsx';
import { WeightsOverview } from '../scores/weights-overview.tsx';
import { GroupList } from './group-list.tsx';

export function ManualConfiguration() {
  const { t } = useTranslation();
  const hasWeights = useHasWeights('manualEntries');
  return (
    <SourcePage description={t('manualGroups.description')} actions={<RefreshButton />}>
      <PageTabs tabs={{ groups: t('manualGroups.title'), general: t('manualGroups.general') }}>
        <Tabs.Panel value="groups">
          <GroupList />
        </Tabs.Panel>
        <Tabs.Panel value="general">
          {hasWeights ? (
            <WeightsOverview>
              <CoreWeights source="manualEntries" />
            </WeightsOverview>
          ) : (
            <Empty title={t('manualGroups.noSettings')} />
          )}
        </Tabs.Panel>
      </PageTabs>
    </SourcePage>
  );
}
