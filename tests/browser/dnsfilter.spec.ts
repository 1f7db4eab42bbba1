import { EXAMPLE_B_DNS, startExampleDns, steadyTraffic } from '#tests/support/dnsfilter.ts';
import { EXAMPLE_SITE } from '#tests/support/sentinelone.ts';
import { expect, test } from './support/fixtures.ts';
import { RUN_START } from './support/midday.ts';
import { buttonOf, cellsOf, expectAccessible, rowOf } from './support/screen.ts';

let dns;
test.beforeAll(async () => {
  dns = await startExampleDns(RUN_START);
  const traffic = steadyTraffic(RUN_START, { requests: 1500, threats: { Botnet: 7 } }, 1);
  dns.world.networks.push({ id: 12, name: 'Riverside', organizationId: 1, state: 'offline', traffic });
});
test.afterAll(() => dns.stop());

test('an admin connects DNSFilter, links a site and reads what it supplies', async ({
  adminPage: page,
  api,
}) => {
  const hotel = await api.createHotel('HV');
  const open = (name) => page.getByRole('link', { name: new RegExp(`^${name}$`, 'i') }).click();

  await page.goto('/api/dnsfilter/configuration');
  await page.getByLabel('API URL').fill(dns.url);
  await page.getByLabel('API key', { exact: true }).fill('wrong');
  await buttonOf(page, 'Test').click();
  await expect(page.getByText('refused the credentials')).toBeVisible();
  await page.getByLabel('API key', { exact: true }).fill(dns.world.apiKey);
  await buttonOf(page, 'Update').click();
  await expect(page.getByText('Save successful')).toBeVisible();
  await buttonOf(page, 'Sync now').click();
  await expect(page.getByText('Synced', { exact: true })).toBeVisible();
  await expectAccessible(page);

  await open('Sites');
  await expect(cellsOf(page, 'Health')).toHaveText(['Healthy', 'Unhealthy']);
  await page.getByRole('combobox', { name: `Link to: ${EXAMPLE_SITE}` }).click();
  await page.getByRole('option', { name: hotel.name }).click();
  await expect(page.getByText('Link to updated successfully')).toBeVisible();
  const { metrics } = await api.get(`/dashboard/${hotel.pid}`);
  expect(metrics[0].metric_overall_score).toBeCloseTo(EXAMPLE_B_DNS.overall, 2);

  await open('Requests');
  await expect(cellsOf(page, 'Blocked')).toHaveText(['12,000', '0']);
  await expect(page.getByText('Total requests: 301,500')).toBeVisible();
  await expectAccessible(page, 'main');

  await open('Filtered categories');
  await expect(rowOf(page, 'Botnet').getByRole('cell').nth(2)).toHaveText('Yes');
  await expectAccessible(page, 'main');

  await open('Threats');
  await page.getByRole('searchbox').fill('river');
  await expect(cellsOf(page, 'Botnet')).toHaveText(['7']);
  await page.setViewportSize({ width: 1100, height: 700 });
  await expect(cellsOf(page, 'Other')).toBeInViewport({ ratio: 0.9 });
  await expectAccessible(page);
});
