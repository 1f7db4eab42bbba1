import { useTranslation } from 'react-i18next';
import { fortinetCalls, getSyslogStatus } from '#contract/calls/fortinet.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { ConfigurationPage } from '../configuration/configuration-page.tsx';
import { LogIntakePanel } from './log-intake-panel.tsx';

export function FortinetConfiguration() {
  const { t } = useTranslation();
  const can = useCan();
  const takesLogs = useFeature('fortinet-logs');
  return (
    <ConfigurationPage
      calls={fortinetCalls}
      description={t('fortinetPages.description')}
      aside={takesLogs && can(getSyslogStatus) && <LogIntakePanel />}
      fields={[
        {
          name: 'apiUrl',
          label: t('fortinetPages.apiUrl'),
          description: t('fortinetPages.apiUrlHint'),
          placeholder: 'https://',
          isLocked: true,
        },
        { name: 'apiVersion', label: t('fortinetPages.apiVersion'), isLocked: true },
        {
          name: 'apiKeyEmail',
          label: t('fortinetPages.keyEmail'),
          description: t('fortinetPages.keyEmailHint'),
          isExtra: true,
          isHalf: true,
        },
        {
          name: 'apiKeyPassword',
          label: t('fortinetPages.keyPassword'),
          description: t('fortinetPages.keyPasswordHint'),
          isSecret: true,
          isExtra: true,
          isHalf: true,
        },
        { name: 'authUrl', label: t('fortinetPages.authUrl'), isExtra: true },
        { name: 'authClientId', label: t('fortinetPages.clientId'), isExtra: true, isHalf: true },
        { name: 'authGrantType', label: t('fortinetPages.grantType'), isExtra: true, isHalf: true },
      ]}
    />
  );
}
