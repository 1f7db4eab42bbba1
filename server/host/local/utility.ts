// The entry of the desktop app's utility process: the ordinary server, controlled over the message port.
// oxlint-disable-next-line no-restricted-imports -- Only this entry runs inside Electron.
import { net } from 'electron';
import type { FromLocalServer, ToLocalServer } from '#contract/local-server.ts';
import { createFirstAdmin, needsFirstAdmin } from '#server/accounts/first-admin.ts';
import { backUpTo, inspectBackup, restoreInto } from '#server/host/backup/on-request.ts';
import { startServer, type RunningServer } from '#server/host/start.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { DEFAULT_POLICY, type HttpPolicy } from '#server/platform/vendor-http/policy.ts';
import { localSettings, problemOf } from './local-settings.ts';

const post = (message: FromLocalServer) => process.parentPort.postMessage(message);

/** Chromium's network has the system's proxy and certificates. Unless told, it also keeps cookies and answers. */
const THROUGH_CHROMIUM: HttpPolicy = {
  ...DEFAULT_POLICY,
  fetch: (url, init) => net.fetch(url, { ...init, credentials: 'omit', cache: 'no-store' }),
};

/** Someone is waiting for their dashboard, and a backup or a sync would take the database's one connection first. */
const HOLD_JOBS_MS = 5000;

let starting: Promise<RunningServer> | undefined;

async function start({ dataFolder, demo, secretKey }: Extract<ToLocalServer, { type: 'start' }>) {
  const settings = localSettings(process.env, { data: dataFolder, port: '0', demo });
  starting = startServer({
    settings: { ...settings, secretKey },
    // Chromium cannot be given a proxy's password, so such a proxy is used as on a server.
    httpPolicy: settings.proxy?.url?.password ? undefined : THROUGH_CHROMIUM,
    holdJobsMs: HOLD_JOBS_MS,
    onProgress: (progress) => post({ type: 'progress', progress }),
    onSignInCode: (_email, code) => post({ type: 'sign-in-code', code }),
  });
  const { url, services } = await starting;
  // Not this job, or the first dashboard would show the scores of whenever the app last ran.
  await services.scores
    .update()
    .catch((err: unknown) => services.log.error({ err }, 'The first rescoring failed'));
  post({ type: 'started', url, needsFirstAdmin: await needsFirstAdmin(services.db) });
}

async function stop() {
  try {
    const server = await starting?.catch(() => undefined);
    await server?.stop();
  } finally {
    process.exit(0);
  }
}

async function runningServices() {
  if (!starting) throw new Failure('local_server_down');
  return (await starting).services;
}

async function handleMessage(message: ToLocalServer) {
  switch (message.type) {
    case 'start':
      return start(message);
    case 'stop':
      return stop();
    case 'create-first-admin': {
      const token = await createFirstAdmin(await runningServices(), message.admin);
      return post({ type: 'first-admin-created', token });
    }
    case 'back-up':
      await backUpTo(await runningServices(), message.file);
      return post({ type: 'backed-up' });
    case 'check-backup':
      return post({ type: 'backup-checked', madeAt: await inspectBackup(message.file, message.secretKey) });
    case 'restore': {
      const settings = localSettings(process.env, { data: message.dataFolder });
      await restoreInto({ ...settings, secretKey: message.secretKey }, message.file);
      return post({ type: 'restored' });
    }
  }
}

process.parentPort.on('message', ({ data }: { data: ToLocalServer }) => {
  handleMessage(data).catch((error: unknown) => post({ type: 'failed', problem: problemOf(error) }));
});

// Ctrl+C in a terminal reaches every process of the app, and this one has a database to close.
process.once('SIGINT', () => void stop());
