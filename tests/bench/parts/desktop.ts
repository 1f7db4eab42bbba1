import { desktopIn } from '#tests/electron/support/desktop.ts';
import { connectTo, expectSignedIn, hostState, press } from '#tests/electron/support/steps.ts';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';
import { heading, repeat, showTimes, timed } from '../figures.ts';
import { ADMIN_EMAIL } from '../groups.ts';
import type { Stage } from '../stage.ts';
import { CHARTS, SCORES, whenPainted } from '../stopwatch.ts';

type Desktop = ReturnType<typeof desktopIn>;

/** Gives whether the app will still be signed in at its next launch. */
async function signIn(desktop: Desktop, { server }: Stage) {
  const { app, page } = await desktop.launch();
  heading(`Electron ${await app.evaluate(() => process.versions.electron)}`);
  await connectTo(page, server.url);
  await page.getByLabel('E-mail', { exact: true }).fill(ADMIN_EMAIL);
  const code = await server.codeAfter(ADMIN_EMAIL, () => press(page, 'send code'));
  await page.getByLabel('Code', { exact: true }).fill(code);
  await press(page, 'login');
  await expectSignedIn(page);
  const { canSealToken } = await hostState(page);
  await desktop.closeAll();
  return canSealToken;
}

export async function measureDesktop(stage: Stage) {
  const desktop = desktopIn(await temporaryFolder());
  const launch = async () => whenPainted((await desktop.launch()).page, SCORES, CHARTS);
  try {
    if (!(await signIn(desktop, stage))) return console.log('Not measured: no keyring is unlocked.');
    const times = await repeat(5, () => timed(launch).finally(desktop.closeAll));
    showTimes('From launch to the dashboard with its charts', times, stage.group.targets.launch);
  } finally {
    await desktop.closeAll();
    await removeFolder(desktop.userData);
  }
}
