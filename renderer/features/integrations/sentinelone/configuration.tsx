import { useTranslation } from 'react-i18next';
import { sentinelOneCalls } from '#contract/calls/sentinelone.ts';
import { ConfigurationPage } from '../configuration/configuration-page.tsx';

export function SentinelOneConfiguration() {
  const { t } = useTranslation();
  return (
    <ConfigurationPage
      calls={sentinelOneCalls}
      description={t('sentinelOnePages.description')}
      fields={[
        {
          name: 'baseUri',
          label: t('sentinelOnePages.baseUri'),
          description: t('sentinelOnePages.baseUriHint'),
          placeholder: 'https://',
        },
        {
          name: 'apiKey',
          label: t('configuration.apiKey'),
          description: t('sentinelOnePages.apiKeyHint'),
          isSecret: true,
          isLocked: true,
        },
        {
          name: 'category',
          label: t('integrations.columns.category'),
          description: t('sentinelOnePages.categoryHint'),
        },
      ]}
    />
  );
}
