import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { getExpectedSources } from '#contract/calls/expected-sources.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { ExpectedSourcesButton } from '#renderer/shared/sources/expected-sources-button.tsx';
import { sourceNames } from '#renderer/shared/sources/source-names.ts';

export function ExpectedSourcesSection() {
  const { t } = useTranslation();
  const query = useCall(getExpectedSources);
  return (
    <Section
      title={t('expectedSources.title')}
      description={t('expectedSources.description')}
      actions={<ExpectedSourcesButton size="xs">{t('expectedSources.change')}</ExpectedSourcesButton>}
    >
      <Loaded query={query}>
        {({ sources, in_force }) => (
          <Text size="sm">
            {in_force.length === 0
              ? t('expectedSources.nothingExpected')
              : t(sources.length > 0 ? 'expectedSources.named' : 'expectedSources.byMajority', {
                  sources: sourceNames(in_force),
                })}
          </Text>
        )}
      </Loaded>
    </Section>
  );
}
