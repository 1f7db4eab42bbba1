import { expect, type Page } from '@playwright/test';
import { startFortiCloud } from '#server/host/simulators/fortinet/cloud.ts';
import {
  SIMULATED_MAPPING,
  startThreatSpikeSimulator,
} from '#server/host/simulators/threatspikelabs/simulator.ts';
import { RUN_START } from '#tests/browser/support/midday.ts';
import { startExampleDns } from '#tests/support/dnsfilter.ts';
import { EXAMPLE_FIREWALL, exampleBLog } from '#tests/support/fortinet.ts';
import { serveOutside, startProxy } from '#tests/support/proxy.ts';
import { EXAMPLE_SITE, startExampleA } from '#tests/support/sentinelone.ts';
import { test } from './support/desktop.ts';
import { createFirstAdmin, goTo, press } from './support/steps.ts';

const HOTEL = 'Harbour View Hotel';
const SITE_KEY = 'simulated-site-key';

async function startVendors() {
  const incident = { id: '1', category: 'password-file-detected', occurredAt: new Date() };
  const sentinelOne = await startExampleA();
  return {
    sentinelOne,
    outside: await serveOutside(sentinelOne.url),
    proxy: await startProxy(),
    fortinet: await startFortiCloud({
      apiUser: 'API-USER',
      password: 'simulated',
      firewalls: [EXAMPLE_FIREWALL],
    }),
    dnsFilter: await startExampleDns(RUN_START),
    threatSpike: await startThreatSpikeSimulator({ sites: [{ key: SITE_KEY, incidents: [incident] }] }),
  };
}

let vendors: Awaited<ReturnType<typeof startVendors>>;
test.beforeAll(async () => void (vendors = await startVendors()));
test.afterAll(() => Promise.all(Object.values(vendors).map((vendor) => vendor.stop())));

/** A click would wait for the last toast, which covers the button, to leave. */
async function pressByKey(page: Page, name: string) {
  const button = page.getByRole('button', { name, exact: true });
  await expect(button).toBeEnabled();
  await button.press('Enter');
}

async function saveSettings(page: Page, settings: Record<string, string>) {
  for (const [name, value] of Object.entries(settings)) await page.locator(`input[name=${name}]`).fill(value);
  await pressByKey(page, 'Save');
  await expect(page.getByText('Not saved yet')).toBeHidden();
}

async function testAndSync(page: Page) {
  await pressByKey(page, 'Test');
  await expect(page.getByText('Connection successful')).toBeVisible();
  await pressByKey(page, 'Sync now');
  await expect(page.getByText('Synced', { exact: true })).toBeVisible();
}

async function acceptSuggestedLink(page: Page) {
  await goTo(page, 'SITES');
  await press(page, 'Review suggestions');
  await press(page, 'Link 1 site');
  await expect(page.getByRole('combobox', { name: 'Link to' })).toHaveValue(HOTEL);
}

test('each source is set up through the screens, and moves the score', async ({ desktop }) => {
  const { proxy, outside, sentinelOne } = vendors;
  // Stands in for the system's settings.
  const { page } = await desktop.launch({ args: [`--proxy-server=${proxy.host}`] });
  await createFirstAdmin(page, 'ada@example.com');
  await goTo(page, 'Properties');
  await press(page, 'Add property');
  const hotel = { Name: HOTEL, Code: 'HBV', Address: '1 Example Quay', Color: '#0a7' };
  for (const [label, value] of Object.entries(hotel))
    await page.getByRole('dialog').getByLabel(label).fill(value);
  await press(page, 'Save');

  const addSource = (source: string, overall: string, setUp: () => Promise<void>) =>
    test.step(source, async () => {
      await goTo(page, 'API', source);
      await expect(page.getByRole('heading', { level: 1 })).toContainText(source);
      await setUp();
      await goTo(page, 'Dashboard');
      const card = page.getByRole('region', { name: 'Overall', exact: true });
      await expect(card.getByText(overall, { exact: true })).toBeVisible();
    });

  // Each figure is the weighted mean of 75.60 (weight 35), 84.60 (15), 91.43 (20), 100 (10) and 93.06 (20) so far.
  await addSource('SentinelOne', '76%', async () => {
    await press(page, 'Edit');
    await saveSettings(page, vendors.sentinelOne.settings);
    await testAndSync(page);
    await acceptSuggestedLink(page);
  });

  await addSource('Fortinet', '78%', async () => {
    await press(page, 'Edit');
    await saveSettings(page, vendors.fortinet.settings);
    await testAndSync(page);
    await acceptSuggestedLink(page);
    await goTo(page, 'LOGS');
    await press(page, 'Import logs');
    const file = { name: 'firewall.log', mimeType: 'text/plain', buffer: exampleBLog() };
    await page.locator('input[type=file]').setInputFiles(file);
    await press(page, 'Import');
    await expect(page.getByText('135 rows imported')).toBeVisible();
  });

  await addSource('DNSFilter', '82%', async () => {
    await saveSettings(page, vendors.dnsFilter.settings);
    await testAndSync(page);
    await acceptSuggestedLink(page);
  });

  await addSource('Manual entries', '84%', async () => {
    await press(page, 'Add groups');
    await page.getByRole('dialog').getByLabel('Name').fill('Training');
    await press(page, 'Save');
    await goTo(page, 'SITES');
    await page.getByRole('switch', { name: `${HOTEL}: Training` }).check();
    await expect(page.getByText('switched on by Ada Example')).toBeVisible();
  });

  await addSource('ThreatSpike', '86%', async () => {
    await saveSettings(page, { apiUrl: vendors.threatSpike.url, ...SIMULATED_MAPPING });
    await goTo(page, 'SITES');
    await press(page, 'Add site');
    const form = page.getByRole('dialog');
    await form.getByLabel('Name').fill(EXAMPLE_SITE);
    await form.getByLabel('API key').fill(SITE_KEY);
    await form.getByRole('button', { name: 'Save' }).click();
    await acceptSuggestedLink(page);
    await goTo(page, 'CONFIGURATION');
    await testAndSync(page);
  });

  await test.step("vendors beyond loopback are called through the system's proxy, by the same rules", async () => {
    async function outcomeAt(baseUri: string) {
      const request = {
        method: 'POST',
        path: '/api/sentinelone/test',
        body: { ...sentinelOne.settings, baseUri },
      };
      return (await page.evaluate((request) => window.hotelPosture.request(request), request)).body.code;
    }
    expect(await outcomeAt(outside.url)).toBe('vendor_bad_certificate');
    expect(await outcomeAt('https://barred.test')).toBe('vendor_proxy_failed');
    expect(proxy.asked).toContain(new URL(outside.url).host);
    expect(proxy.asked.join()).not.toContain('127.0.0.1');

    for (const [fault, code] of [
      ['redirect', 'vendor_redirect'],
      ['cut', 'vendor_connection_cut'],
      [{ status: 401, headers: { 'www-authenticate': 'Basic' } }, 'vendor_credentials_refused'],
    ] as const) {
      sentinelOne.heal();
      sentinelOne.fail(fault);
      expect(await outcomeAt(sentinelOne.url)).toBe(code);
    }
  });
});
