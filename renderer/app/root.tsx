import { useQuery } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { Outlet } from 'react-router-dom';
import { metaQuery } from '#renderer/shared/api/meta.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { HostEffects } from '#renderer/shared/host/host-effects.tsx';
import { hasServer, useHostState } from '#renderer/shared/host/host-state.ts';
import { VersionGate } from '#renderer/shared/host/version-gate.tsx';
import classes from './root.module.css';

function DemoLabel() {
  const { t } = useTranslation();
  const { data: meta } = useQuery(metaQuery);
  if (!meta?.features.includes('demo')) return null;
  return (
    <aside className={classes.demo} aria-label={t('shell.demo')}>
      <strong>{t('shell.demo')}</strong> {t('shell.demoHint')}
    </aside>
  );
}

/** The window: notices across its top, and below them the screen, which has `flex: 1` to fill it. */
export function Root() {
  const host = useHostState();
  return (
    <div className={classes.window}>
      {hasServer(host) && <DemoLabel />}
      {bridge.desktop && <HostEffects desktop={bridge.desktop} />}
      <div className={classes.screen}>
        <VersionGate>
          <Outlet />
        </VersionGate>
      </div>
    </div>
  );
}
