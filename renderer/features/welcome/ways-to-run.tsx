import { Stack, Text, ThemeIcon, UnstyledButton } from '@mantine/core';
import { IconChevronRight, IconDeviceDesktop, IconPlayerPlay, IconUsersGroup } from '@tabler/icons-react';
import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import type { Mode } from '#contract/bridge.ts';
import { EntryLayout } from '#renderer/shared/host/entry/entry-layout.tsx';
import { ErrorAlert } from '#renderer/shared/host/entry/error-alert.tsx';
import classes from './welcome.module.css';

const ICONS = { team: IconUsersGroup, local: IconDeviceDesktop, demo: IconPlayerPlay };
const MODES: Mode[] = ['team', 'local', 'demo'];

function Way({ mode, onChoose }: { mode: Mode; onChoose: (mode: Mode) => void }) {
  const { t } = useTranslation();
  const detailId = useId();
  const Glyph = ICONS[mode];
  return (
    <div className={classes.way}>
      <ThemeIcon variant="light" size={46} radius="lg">
        <Glyph size={24} stroke={1.6} aria-hidden />
      </ThemeIcon>
      <div className={classes.words}>
        <UnstyledButton className={classes.choose} aria-describedby={detailId} onClick={() => onChoose(mode)}>
          {t(`host.modes.${mode}`)}
        </UnstyledButton>
        <Text id={detailId} size="sm" c="dimmed">
          {t(`welcome.ways.${mode}`)}
        </Text>
      </div>
      <IconChevronRight className={classes.chevron} size={18} aria-hidden />
    </div>
  );
}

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
          <Way key={mode} mode={mode} onChoose={onChoose} />
        ))}
      </Stack>
    </EntryLayout>
  );
}
