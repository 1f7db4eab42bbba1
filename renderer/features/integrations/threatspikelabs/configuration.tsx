import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { importIncidents, threatSpikeCalls } from '#contract/calls/threatspikelabs.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { ConfigurationPage } from '../configuration/configuration-page.tsx';
import type { Field } from '../configuration/setting-field.tsx';
import { ImportIncidents } from './import-incidents.tsx';

export function ThreatSpikeConfiguration() {
  const { t } = useTranslation();
  const can = useCan();
  const extra = (name: string, more?: Partial<Field>): Field => ({
    name,
    label: t(`threatSpikePages.fields.${name}`),
    isExtra: true,
    isHalf: true,
    ...more,
  });

  return (
    <ConfigurationPage
      calls={threatSpikeCalls}
      description={t('threatSpikePages.description')}
      update="reportsUpdate"
      fields={[
        { name: 'apiUrl', label: t('threatSpikePages.fields.apiUrl'), placeholder: 'https://', isHalf: true },
        { name: 'apiVersion', label: t('threatSpikePages.fields.apiVersion'), isHalf: true },
        extra('incidentsPath', { description: t('threatSpikePages.incidentsPathHint'), isHalf: false }),
        extra('keyHeader', { description: t('threatSpikePages.keyHeaderHint') }),
        extra('keyPrefix', { description: t('threatSpikePages.keyPrefixHint') }),
        extra('listField', {
          description: t('threatSpikePages.listFieldHint'),
          heading: { title: t('threatSpikePages.mapping'), description: t('threatSpikePages.mappingHint') },
        }),
        extra('nextPageField', { description: t('threatSpikePages.nextPageFieldHint') }),
        extra('idField'),
        extra('categoryField'),
        extra('dateField'),
        extra('falsePositiveField'),
      ]}
      aside={
        can(importIncidents) && (
          <Section title={t('threatSpikePages.noApi')}>
            <Text size="sm" mb="sm">
              {t('threatSpikePages.noApiHint')}
            </Text>
            <ImportIncidents />
          </Section>
        )
      }
    />
  );
}
