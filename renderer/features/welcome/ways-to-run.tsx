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
  const id = useId();
  const Glyph = ICONS[mode];
  return (
    <UnstyledButton
      className={classes.way}
      aria-labelledby={`${id}-name`}
      aria-describedby={`${id}-detail`}
      onClick={() => onChoose(mode)}
    >
      <ThemeIcon component="span" variant="light" size={46} radius="lg">
        <Glyph size={24} stroke={1.6} aria-hidden />
      </ThemeIcon>
      <span className={classes.words}>
        <Text span id={`${id}-name`} fw={600} size="lg">
          {t(`host.modes.${mode}`)}
        </Text>
        <Text span id={`${id}-detail`} size="sm" c="dimmed">
          {t(`welcome.ways.${mode}`)}
        </Text>
      </span>
      <IconChevronRight className={classes.chevron} size={18} aria-hidden />
    </UnstyledButton>
  );
}

export function WaysToRun({ onChoose, failure }: { onChoose: (mode: Mode) => void; failure: string | null }) {
  const { t } = useTranslation();
  return (
    <EntryLayout title={t('welcome.title')} description={t('welcome.description')} width={520}>
      {failure && <ErrorAlert title={t('welcome.startFailed')}>{failure}</ErrorAlert>}
      <Stack gap="sm">
        {MODES.map((mode) => (
          <Way key={mode} mode={mode} onChoose={onChoose} />
        ))}
      </Stack>
    </EntryLayout>
  );
}
