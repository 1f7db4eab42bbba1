import { cp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { desktopIn } from '#tests/electron/support/desktop.ts';
import {
  connectTo,
  expectSignedIn,
  hostState,
  press,
  signInWithShownCode,
} from '#tests/electron/support/steps.ts';
import { removeFolder, temporaryFolder, TEST_SECRET_KEY } from '#tests/support/test-database.ts';
import { heading, repeat, showTimes } from '../figures.ts';
import { ADMIN_EMAIL } from '../groups.ts';
import { forgetCompiledCode, timeLaunch } from '../launch.ts';
import type { Stage } from '../stage.ts';

type SignIn = (page: Page, stage: Stage, userData: string) => Promise<void>;

const signInToTeamServer: SignIn = async (page, { server }) => {
  await connectTo(page, server.url);
  await page.getByLabel('E-mail', { exact: true }).fill(ADMIN_EMAIL);
  const code = await server.codeAfter(ADMIN_EMAIL, () => press(page, 'send code'));
  await page.getByLabel('Code', { exact: true }).fill(code);
  await press(page, 'login');
  await expectSignedIn(page);
};

/** Gives the app a copy of the group's database, to run its own server on. */
const signInToOwnServer: SignIn = async (page, { folder }, userData) => {
  await cp(path.join(folder, 'database'), path.join(userData, 'data/database'), { recursive: true });
  await writeFile(path.join(userData, 'data/secret.key'), TEST_SECRET_KEY);
  await press(page, 'This computer');
  await signInWithShownCode(page, ADMIN_EMAIL);
};

export async function measureDesktop(stage: Stage) {
  const { isEmbedded, targets } = stage.group;
  const desktop = desktopIn(await temporaryFolder());
  const { userData } = desktop;
  try {
    const { app, page } = await desktop.launch();
    const version = await app.evaluate(() => process.versions.electron);
    heading(`Electron ${version}, with ${isEmbedded ? 'its own server' : 'a team server'}`);
    if (!(await hostState(page)).canSealToken) return console.log('Not measured: no keyring is unlocked.');
    await (isEmbedded ? signInToOwnServer : signInToTeamServer)(page, stage, userData);
    await desktop.closeAll();

    const cold = await repeat(3, () => forgetCompiledCode(userData).then(() => timeLaunch(userData)));
    // Chromium keeps a script's compiled code once it has run it twice.
    const usual = (await repeat(1 + 5, () => timeLaunch(userData))).slice(1);
    showTimes("From launch to the dashboard's charts", usual, targets.launch);
    showTimes('The same, with no compiled code, as after an update', cold, targets.launch);
  } finally {
    await desktop.closeAll();
    await removeFolder(userData);
  }
}
