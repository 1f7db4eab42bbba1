import { lazy, Suspense, type ReactNode } from 'react';
import { loadRestOfEnglish } from '../language.ts';
import { useHostState } from './host-state.ts';

const OutdatedScreen = lazy(async () => {
  const [screen] = await Promise.all([import('./outdated-screen.tsx'), loadRestOfEnglish()]);
  return { default: screen.OutdatedScreen };
});

/** Takes the place of every screen while the desktop app is below its server's minimum. */
export function VersionGate({ children }: { children: ReactNode }) {
  const { outdatedApp } = useHostState();
  if (!outdatedApp) return children;
  return (
    <Suspense>
      <OutdatedScreen {...outdatedApp} />
    </Suspense>
  );
}
