import { useState } from 'react';
import { Navigate } from 'react-router-dom';
import type { Mode } from '#contract/bridge.ts';
import { wordError, wordProblem } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { useHostState } from '#renderer/shared/host/host-state.ts';
import { unwrap } from '#renderer/shared/host/outcome.ts';
import { FirstAdminForm } from './first-admin-form.tsx';
import { Starting } from './starting.tsx';
import { TeamServerForm } from './team-server-form.tsx';
import { WaysToRun } from './ways-to-run.tsx';

export function WelcomePage() {
  const { mode, server } = useHostState();
  const [shown, setShown] = useState<'current-step' | 'ways' | 'team'>('current-step');
  const start = useAction((chosen: 'local' | 'demo') => unwrap(bridge.chooseWayToRun({ mode: chosen })), {
    failure: false,
  });

  function choose(chosen: Mode) {
    setShown(chosen === 'team' ? 'team' : 'current-step');
    if (chosen !== 'team') start.mutate(chosen);
  }
  const back = () => setShown('ways');

  if (server.status === 'ready' || server.status === 'lost') return <Navigate to="/" replace />;
  if (server.status === 'starting') return <Starting isDemo={mode === 'demo'} progress={server.progress} />;
  if (shown === 'team') return <TeamServerForm onBack={back} />;
  if (shown === 'current-step' && server.status === 'needs-admin') return <FirstAdminForm onBack={back} />;
  const failure =
    server.status === 'failed' ? wordProblem(server.problem) : start.error && wordError(start.error);
  return (
    <WaysToRun onChoose={choose} failure={failure} canRestore={bridge.desktop !== null && mode === 'local'} />
  );
}
