// The entry of the desktop app's utility process: the ordinary server, steered over the message port.
import type { FromLocalServer, ToLocalServer } from '#contract/local-server.ts';
import { startServer, type RunningServer } from '#server/start.ts';
import { createFirstAdmin, needsFirstAdmin } from '#server/users/first-admin.ts';
import { localSettings, problemOf } from './local-settings.ts';

const tell = (message: FromLocalServer) => process.parentPort.postMessage(message);

let starting: Promise<RunningServer> | undefined;

async function start({ dataFolder, demo, secretKey }: Extract<ToLocalServer, { type: 'start' }>) {
  const settings = localSettings(process.env, { data: dataFolder, port: '0', demo });
  starting = startServer({
    settings: { ...settings, secretKey },
    onProgress: (progress) => tell({ type: 'progress', progress }),
    onSignInCode: (_email, code) => tell({ type: 'sign-in-code', code }),
  });
  const { url, services } = await starting;
  tell({ type: 'started', url, needsFirstAdmin: await needsFirstAdmin(services.db) });
}

async function stop() {
  try {
    const server = await starting?.catch(() => undefined);
    await server?.stop();
  } finally {
    process.exit(0);
  }
}

async function obey(message: ToLocalServer) {
  if (message.type === 'start') return start(message);
  if (message.type === 'stop') return stop();
  const server = await starting;
  if (server)
    tell({ type: 'first-admin-created', token: await createFirstAdmin(server.services, message.admin) });
}

process.parentPort.on('message', ({ data }: { data: ToLocalServer }) => {
  obey(data).catch((error: unknown) => tell({ type: 'failed', problem: problemOf(error) }));
});

// Ctrl+C in a terminal reaches every process of the app, and this one has a database to close.
process.once('SIGINT', () => void stop());
