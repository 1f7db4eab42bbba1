import { expect, test, type ElectronApplication, type Page } from '@playwright/test';

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

export async function goTo(page: Page, ...links: string[]) {
  for (const name of links) await page.getByRole('link', { name, exact: true }).click();
}

export const chooseInMenu = (app: ElectronApplication, label: string) =>
  app.evaluate(({ Menu }, label) => {
    const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
    const item = items.find((each) => each.label === label);
    if (!item.enabled) throw new Error(`${label} is greyed out.`);
    item.click();
  }, label);

/** Looks for the words in every frame, as they may soon be gone. */
export const briefNotice = (page: Page, words: string) =>
  page.waitForFunction((words) => document.body.innerText.includes(words), words);

export const closeWindow = (app: ElectronApplication) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());

export const expectWindowShown = (app: ElectronApplication, isShown: boolean) =>
  expect
    .poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible()))
    .toBe(isShown);

export async function turnOn(page: Page, setting: string) {
  const control = page.getByRole('switch', { name: setting });
  await expect(control).not.toBeChecked();
  await control.press('Space');
  await expect(control).toBeChecked();
}

export const hostState = (page: Page) => page.evaluate(() => window.hotelPosture.state());

export const expectSignedIn = (page: Page) =>
  expect(page.getByRole('button', { name: 'Sign out' })).toBeVisible();

export async function needKeyring(page: Page) {
  test.skip(!(await hostState(page)).canSealToken, 'No keyring is unlocked on this computer.');
}

export async function connectTo(page: Page, address: string) {
  await press(page, 'Team server');
  await page.getByLabel('Server address').fill(address);
  await press(page, 'Connect');
  await expect(page).toHaveURL(/\/sign\/in$/);
}

export async function createFirstAdmin(page: Page, email: string) {
  await press(page, 'This computer');
  await page.getByLabel('First name').fill('Ada');
  await page.getByLabel('Last name').fill('Example');
  await page.getByLabel('E-mail').fill(email);
  await press(page, 'Create admin');
  await expectSignedIn(page);
}

export async function signInWithShownCode(page: Page, email: string) {
  await page.getByLabel('E-mail').fill(email);
  await press(page, 'send code');
  await page.getByLabel('Code').fill(await page.getByText(/^\d{6}$/).innerText());
  await press(page, 'login');
  await expectSignedIn(page);
}
