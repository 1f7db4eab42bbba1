import { Alert, Button, Group, Portal } from '@mantine/core';
import { IconClockExclamation } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '#renderer/shared/api/me.ts';
import { useLockState } from '#renderer/shared/api/session-lock.ts';
import { Cover } from './cover.tsx';
import classes from './lock.module.css';
import { type Warning, watchSession } from './watch-session.ts';

/** It takes no focus, which would interrupt typing. */
function EndingSoon({ by }: { by: NonNullable<Warning> }) {
  const { t } = useTranslation();
  return (
    <Portal>
      <div className={classes.warning}>
        <Alert color="yellow" icon={<IconClockExclamation size={18} aria-hidden />}>
          <Group justify="space-between" gap="xs">
            {t(`lock.warnings.${by}`)}
            {/* Pressing it is activity, like any other input. */}
            {by === 'idleness' && (
              <Button variant="default" size="compact-sm">
                {t('lock.stay')}
              </Button>
            )}
          </Group>
        </Alert>
      </div>
    </Portal>
  );
}

export function SessionWatch() {
  const { pid, email } = useMe();
  const [firstPid] = useState(pid);
  const [warning, setWarning] = useState<Warning>(null);
  useEffect(() => watchSession(firstPid, setWarning), [firstPid]);

  if (useLockState() === 'locked') return <Cover email={email} />;
  return warning && <EndingSoon by={warning} />;
}
