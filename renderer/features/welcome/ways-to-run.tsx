import { Stack, Text } from '@mantine/core';
import { IconDeviceDesktop, IconPlayerPlay, IconUsersGroup } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import type { Mode } from '#contract/bridge.ts';
import { ChoiceCard } from '#renderer/shared/host/entry/choice-card.tsx';
import { EntryLayout } from '#renderer/shared/host/entry/entry-layout.tsx';
import { ErrorAlert } from '#renderer/shared/host/entry/error-alert.tsx';

const ICONS = { team: IconUsersGroup, local: IconDeviceDesktop, demo: IconPlayerPlay };
const MODES: Mode[] = ['team', 'local', 'demo'];

interface WaysToRunProps {
  onChoose: (mode: Mode) => void;
  failure: string | null;
  /** Whether what failed is the desktop app's own database. */
  canRestore: boolean;
}

export function WaysToRun({ onChoose, failure, canRestore }: WaysToRunProps) {
  const { t } = useTranslation();
  return (
    <EntryLayout title={t('welcome.title')} description={t('welcome.description')} width={520}>
      {failure && <ErrorAlert title={t('welcome.startFailed')}>{failure}</ErrorAlert>}
      {failure && canRestore && <Text size="sm">{t('backups.restoreHint')}</Text>}
      <Stack gap="sm">
        {MODES.map((mode) => (
          <ChoiceCard
            key={mode}
            icon={ICONS[mode]}
            title={t(`host.modes.${mode}`)}
            detail={t(`welcome.ways.${mode}`)}
            onChoose={() => onChoose(mode)}
          />
        ))}
      </Stack>
    </EntryLayout>
  );
}
