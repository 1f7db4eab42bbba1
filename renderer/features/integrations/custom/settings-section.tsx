import { Button, Group, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type OwnSource, updateOwnSource } from '#contract/calls/own-sources.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import { DeleteSourceDialog } from './delete-dialogs.tsx';
import { SettingsForm } from './settings-form.tsx';

const Fact = ({ label, value }: { label: string; value: string | number }) => (
  <div>
    <Text component="dt" size="xs" c="dimmed">
      {label}
    </Text>
    <Text component="dd" fw={600}>
      {value}
    </Text>
  </div>
);

export function SettingsSection({ source }: { source: OwnSource }) {
  const { t } = useTranslation();
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const close = () => setDialog(undefined);
  const actions = useCan()(updateOwnSource) && (
    <Group gap="xs">
      <Button variant="default" size="xs" onClick={() => setDialog('edit')}>
        {t('ownSources.edit')}
      </Button>
      <Button variant="default" size="xs" onClick={() => setDialog('delete')}>
        {t('ownSources.delete')}
      </Button>
    </Group>
  );

  return (
    <Section title={t('ownSources.settings')} actions={actions}>
      <Group component="dl" m={0} gap="0.5rem 2rem" align="flex-start">
        <Fact label={t('ownSources.weight')} value={source.api_scoring_weight} />
        <Fact label={t('ownSources.staleDays')} value={source.stale_after_days} />
        {source.template && (
          <Fact label={t('ownSources.template')} value={t(`sourceTemplates.${source.template}.name`)} />
        )}
        <Fact
          label={t('ownSources.lastImport')}
          value={
            source.last_import_at ? formatDateTime(source.last_import_at) : t('ownSources.neverImported')
          }
        />
      </Group>
      {dialog === 'edit' && <SettingsForm source={source} onClose={close} />}
      {dialog === 'delete' && <DeleteSourceDialog source={source} onClose={close} />}
    </Section>
  );
}
