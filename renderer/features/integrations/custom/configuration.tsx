import { useTranslation } from 'react-i18next';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { RefreshButton } from '../frame/refresh-button.tsx';
import { SourcePage } from '../frame/source-page.tsx';
import { WeightsOverview } from '../scores/weights-overview.tsx';
import { ChecksSection } from './checks-section.tsx';
import { useDefinition } from './definition.ts';
import { ImportResults } from './import/import-results.tsx';
import { MappingSection } from './mapping-section.tsx';
import { SettingsSection } from './settings-section.tsx';

export function OwnConfiguration({ source: id }: { source: OwnSourceId }) {
  const { t } = useTranslation();
  const query = useDefinition(id);
  const actions = (
    <>
      {query.data?.source.checks[0] && <ImportResults source={query.data.source} />}
      <RefreshButton />
    </>
  );
  return (
    <SourcePage description={t('ownSources.description')} actions={actions}>
      <Loaded query={query}>
        {({ source }) => (
          <WeightsOverview>
            <SettingsSection source={source} />
            <ChecksSection source={source} />
            <MappingSection source={source} />
          </WeightsOverview>
        )}
      </Loaded>
    </SourcePage>
  );
}
