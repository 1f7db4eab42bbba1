/** The package as users get it, with its fuses on. The demo is one test, since it takes long to prepare. */
import { readdir, readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect, test as base, type Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { DateTime } from 'luxon';
import { MIDDAY_ZONE } from '#tests/browser/support/midday.ts';
import { openPack } from '#tests/support/evidence-pack.ts';
import { textOf } from '#tests/support/pdf.ts';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';
import { EXECUTABLE, launchExecutable } from './support/executable.ts';
import { startOwnScreen } from './support/own-screen.ts';
import { expectSignedIn, goTo, press } from './support/steps.ts';
import { startUpdateFeed } from './support/update-feed.ts';

const REGION = 'Seaboard';
const NOTE = 'Unplugged by the night manager';

const test = base.extend<{ demo }>({
  async demo({}, use) {
    const home = await realpath(await temporaryFolder());
    const screen = process.platform === 'linux' ? await startOwnScreen(home) : undefined;
    const feed = await startUpdateFeed(home, EXECUTABLE);
    feed.publish('99.0.0');
    const env = screen ? { ...screen.env, ...feed.env } : {};
    try {
      const { page, close } = await launchExecutable(path.join(home, 'app'), ['--demo'], env);
      await use({ page, screen, feed });
      await close();
    } finally {
      screen?.stop();
      feed.stop();
      await removeFolder(home);
    }
  },
});

test.skip(!EXECUTABLE, 'There is no package. `npm test -- electron` makes one.');

async function get(page: Page, path: string) {
  const answer = await page.evaluate((path) => window.hotelPosture.request({ method: 'GET', path }), path);
  expect(answer.status).toBe(200);
  return (answer as { body }).body;
}

async function choose(page: Page, filter: string, option: string) {
  await page.getByRole('combobox', { name: filter, exact: true }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

/** The most recent 31 March that is over. */
function endOfMarch() {
  const now = DateTime.now().setZone(MIDDAY_ZONE);
  return now.set({ year: now.month > 3 ? now.year : now.year - 1, month: 3, day: 31 }).endOf('day');
}

test('the executable has its fuses set', async () => {
  const wire = await getCurrentFuseWire(EXECUTABLE);
  // Each is a character in the file: "0" for off, and "1" for on.
  const fuses = Object.entries(wire).map(([index, state]) => [
    FuseV1Options[index],
    String.fromCharCode(Number(state)),
  ]);
  expect(Object.fromEntries(fuses)).toMatchObject({
    RunAsNode: '0',
    EnableNodeOptionsEnvironmentVariable: '0',
    EnableNodeCliInspectArguments: '0',
    GrantFileProtocolExtraPrivileges: '0',
    EnableCookieEncryption: '1',
    EnableEmbeddedAsarIntegrityValidation: '1',
    OnlyLoadAppFromAsar: '1',
  });
});

test("in the demo a manager saves their report, and an admin makes a Monday's triage", async ({ demo }) => {
  test.slow();
  const { page, screen, feed } = demo;
  const rows = page.getByRole('table', { name: 'Findings' }).locator('tbody tr');

  /** Presses a button that saves a file, accepts the proposed name, and gives the file's path once it is there. */
  async function save(button: string, then = 'Open') {
    const { downloads } = screen;
    const before = await readdir(downloads);
    await press(page, button);
    await screen.acceptSave();
    const isNew = (name: string) => /\.(?:pdf|csv|zip)$/.test(name) && !before.includes(name);
    let name: string;
    await expect.poll(async () => (name = (await readdir(downloads)).find(isNew))).toBeDefined();
    await page.getByRole('status').filter({ hasText: name }).getByRole('button', { name: then }).click();
    const file = path.join(downloads, name);
    // With no file manager to ask, Electron opens a folder on the way to the file.
    const expected = then === 'Open' ? [file] : [downloads, path.dirname(downloads)];
    await expect(async () => expect(expected).toContain((await screen.opened()).at(-1))).toPass({
      timeout: 30_000,
    });
    return file;
  }

  await test.step('it shows its progress, and lets a manager in with one click', async () => {
    const progress = page.getByRole('progressbar', { name: 'Preparing the demo' });
    await expect(progress).toHaveAttribute('aria-valuenow', /^[1-9]/, { timeout: 150_000 });
    await page.getByRole('button', { name: 'Sign in as a hotel manager' }).click();
    await expectSignedIn(page);
    await expect(page.getByRole('complementary', { name: 'Demo' })).toBeVisible();
    await expect(page.getByRole('link', { name: 'Users' })).toBeHidden();
  });

  test.skip(!screen, "What follows answers the system's dialogs, which is written only for Linux.");

  await test.step('it has downloaded an update unasked, which Enter leaves for later', async () => {
    await screen.pressEnterIn('Updates');
    expect(await feed.downloads()).toHaveLength(1);
  });

  await test.step('the manager saves their report and a checklist', async () => {
    const report = await save('Download');
    expect(await screen.opened()).toEqual([report]);
    expect(await readFile(report, 'latin1')).toMatch(/^%PDF-.*%%EOF\s*$/s);

    await goTo(page, 'Work');
    await page.getByRole('table').getByRole('link').first().click();
    const checklist = await textOf(await readFile(await save('Print to PDF')));
    expect(checklist).toMatch(/^(?!.*Sign out).*What to do.*Checklist/s);

    await press(page, 'Sign out');
    await page.getByRole('button', { name: 'Sign in as an admin' }).click();
    await expect(page).toHaveURL(/\/dashboard$/);
  });

  await test.step('from the dashboard to the ransomware machine in two clicks, and acknowledge it', async () => {
    const ransomware = async () =>
      (await get(page, '/findings?criterion=ransomware&severity=urgent')).findings[0];
    const { subject, acknowledged } = await ransomware();
    expect(acknowledged).toBeNull();

    await page
      .getByRole('region', { name: 'Act now' })
      .getByRole('link', { name: /urgent findings? at/ })
      .click();
    await page
      .getByRole('region', { name: 'Urgent findings' })
      .getByRole('link', { name: /Ransomware ·/ })
      .click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(subject);

    await page.getByRole('button', { name: /^Acknowledge: .*Ransomware/ }).click();
    await page.getByRole('dialog').getByLabel('Note').fill(NOTE);
    await press(page, 'Acknowledge');
    await expect(page.getByRole('main').getByText(NOTE)).toBeVisible();
    expect((await ransomware()).acknowledged).toMatchObject({ note: NOTE });

    await goTo(page, 'Findings');
    await expect(rows.filter({ hasText: NOTE })).toContainText(subject);
  });

  await test.step("list one region's unencrypted machines, and export them", async () => {
    const { findings: everywhere } = await get(page, '/findings?criterion=diskNotEncrypted');
    const { properties } = await get(page, '/properties');
    const inRegion = properties.filter(({ tags }) => tags.Region === REGION).map(({ pid }) => pid);
    const unencrypted = everywhere.filter(({ hotel }) => inRegion.includes(hotel.pid));
    expect(unencrypted.length).toBeGreaterThan(1);
    expect(unencrypted.length).toBeLessThan(everywhere.length);

    await choose(page, 'Tag', `Region: ${REGION}`);
    await choose(page, 'Criterion', 'Disk not encrypted');
    await expect(page.getByText(`${unencrypted.length} open findings`, { exact: true })).toBeVisible();
    await expect(rows.first()).toContainText(unencrypted[0].subject);

    const file = await readFile(await save('Export CSV'));
    expect(parse(file, { bom: true, columns: true })).toMatchObject(
      unencrypted.map(({ pid, hotel, subject }) => ({
        ID: String(pid),
        Hotel: hotel.name,
        Region: REGION,
        Criterion: 'Disk not encrypted',
        Subject: subject,
      })),
    );
  });

  await test.step('see what was open on the last day of March', async () => {
    const end = endOfMarch();
    const day = end.toFormat('dd/MM/yyyy');
    const { findings, total } = await get(page, `/findings?as_of=${end.toISODate()}`);
    const closedLater = findings.filter(({ closed_at }) => closed_at !== null);
    expect(closedLater).not.toEqual([]);
    expect(closedLater.filter(({ closed_at }) => Date.parse(closed_at) <= end.toMillis())).toEqual([]);
    expect(findings.filter(({ opened_at }) => Date.parse(opened_at) > end.toMillis())).toEqual([]);

    await press(page, 'Clear all');
    await press(page, 'More filters');
    await page.getByLabel('Open at the end of').fill(day);
    await expect(
      page.getByText(`${total.toLocaleString('en')} findings were open at the end of ${day}`),
    ).toBeVisible();
    await expect(rows).toContainText(findings.slice(0, 100).map(({ hotel }) => hotel.name));
    await expect(page.getByText(`The list for ${day} is incomplete`)).toBeHidden();
  });

  await test.step("save last month's evidence pack, and show it in its folder", async () => {
    await goTo(page, 'Evidence');
    const filePath = await save('Download the pack', 'Show in folder');
    expect(filePath).toMatch(/evidence-.+-01-to-.+\.zip$/);
    expect(openPack(await readFile(filePath)).rows('hotels.csv').length).toBeGreaterThan(20);
  });
});
