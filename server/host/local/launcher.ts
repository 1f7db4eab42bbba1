// Stands in for the desktop app where it cannot open: the same first screen and server, in a browser.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { KEY_PARAMETER, LAUNCHER_PATH } from '#contract/launcher.ts';
import { hasEmbeddedDatabase } from '#server/platform/database/embedded.ts';
import { ChosenServer } from './chosen-server.ts';
import { buildFirstScreenApp } from './first-screen-app.ts';
import { localSettings, problemOf } from './local-settings.ts';

const print = (message: string) => process.stdout.write(`${message}\n`);
const settingsFor = (mode: 'local' | 'demo') => localSettings(process.env, { demo: mode === 'demo' });

/** The usual port if it is free, since a browser keeps its sign-in for one port. */
async function listen(server: Server, port: number): Promise<string> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  } catch (error) {
    if (port === 0) throw error;
    return listen(server, 0);
  }
}

async function launch(isDemo: boolean) {
  const stopAsked = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  const { port, dataDir } = settingsFor(isDemo ? 'demo' : 'local');
  const key = randomBytes(32).toString('base64url');
  const http = createServer();
  const address = await listen(http, port);

  const chosen = new ChosenServer({
    address,
    settingsFor,
    onSignInCode: (email, code) => print(`Sign-in code for ${email}: ${code}`),
  });
  const firstScreen = await buildFirstScreenApp(chosen, key);
  http.on('request', (request, response) => {
    const isForLauncher = request.url?.startsWith(`${LAUNCHER_PATH}/`);
    const app = isForLauncher ? firstScreen : (chosen.ready?.app ?? firstScreen);
    app.routing(request, response);
  });

  function printOutcome() {
    const { server } = chosen.state;
    if (server.status === 'failed') print(server.problem.message);
    if (server.status === 'ready') print(`Hotel Posture is at ${address}`);
  }

  // The demo shows its progress on the page. Data from an earlier start means that the choice was made then.
  if (isDemo) void chosen.start('demo').then(printOutcome);
  else if (hasEmbeddedDatabase(dataDir)) await chosen.start('local').then(printOutcome);

  const link = `${address}/welcome#${KEY_PARAMETER}=${key}`;
  if (!chosen.ready) print(`Open this one-time link in a browser:\n\n  ${link}\n`);
  print('Press Ctrl+C to stop.');

  await stopAsked;
  http.close();
  await chosen.stop();
}

launch(process.argv.includes('--demo')).then(
  () => process.exit(0),
  (error: unknown) => {
    process.stderr.write(`${problemOf(error).message}\n`);
    process.exit(1);
  },
);
