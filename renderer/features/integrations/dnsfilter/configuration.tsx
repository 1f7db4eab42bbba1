import { useTranslation } from 'react-i18next';
import { dnsFilterCalls } from '#contract/calls/dnsfilter.ts';
import { ConfigurationPage } from '../configuration/configuration-page.tsx';

export function DnsFilterConfiguration() {
  const { t } = useTranslation();
  return (
    <ConfigurationPage
      calls={dnsFilterCalls}
      description={t('dnsFilterPages.description')}
      update="reportsSave"
      fields={[
        { name: 'apiUrl', label: t('dnsFilterPages.apiUrl'), placeholder: 'https://', isHalf: true },
        { name: 'apiVersion', label: t('dnsFilterPages.apiVersion'), isHalf: true },
        {
          name: 'apiKey',
          label: t('configuration.apiKey'),
          description: t('dnsFilterPages.apiKeyHint'),
          isSecret: true,
        },
        {
          name: 'apiKeyEmail',
          label: t('dnsFilterPages.email'),
          isHalf: true,
          heading: { title: t('dnsFilterPages.login'), description: t('dnsFilterPages.loginHint') },
        },
        { name: 'apiKeyPassword', label: t('dnsFilterPages.password'), isSecret: true, isHalf: true },
        { name: 'authUrl', label: t('dnsFilterPages.authUrl'), placeholder: 'https://' },
        { name: 'authClientId', label: t('dnsFilterPages.authClientId'), isHalf: true },
        { name: 'authConnection', label: t('dnsFilterPages.authConnection'), isHalf: true },
        { name: 'authGrantType', label: t('dnsFilterPages.authGrantType') },
        {
          name: 'authScore',
          label: t('dnsFilterPages.authScore'),
          description: t('dnsFilterPages.authScoreHint'),
        },
      ]}
    />
  );
}
