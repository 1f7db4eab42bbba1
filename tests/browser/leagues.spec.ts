import { choose } from './support/dashboard.ts';
import { expect, test } from './support/fixtures.ts';
import { cellsOf, expectAccessible, switchOn } from './support/screen.ts';

test('an admin turns leagues on, narrows the leaderboard to one, and shortens it for managers', async ({
  adminPage: page,
  api,
  signIn,
}) => {
  const lines = Array.from({ length: 45 }, (_, index) => `Hotel ${index + 1},H${index + 1},Here`);
  await api.post('/properties/import', Buffer.from(['name,code,address', ...lines].join('\n')));
  const pids = (await api.get('/properties?limit=45')).properties.map(({ pid }) => pid);
  await api.post('/api/manual-entries/groups', { name: 'Training' });
  await api.patch('/api/manual-entries/sites', { key: 'Training', value: true, pids });
  await api.put('/leaderboard/leagues', { by_size: false });

  await page.goto('/leaderboard');
  await expect(page.getByText('None of these hotels')).toBeVisible();
  await expect(page.getByText('Under 25 agents')).toBeVisible();
  await switchOn(page.getByRole('switch', { name: /^Medals by league/ }));
  await choose(page, 'League', 'League 2: no agent data');
  await expect(cellsOf(page, 'League')).toHaveText(Array.from({ length: 22 }, () => '2'));
  await expect(page.getByText('Under 25 agents')).toHaveCount(0);
  await switchOn(page.getByRole('switch', { name: /^Managers see only the leaders/ }));
  await expectAccessible(page);

  await expect.poll(async () => (await api.get('/leaderboard/settings')).leaders_only).toBe(true);
  await signIn(page, { property_rights: 'H9' });
  await page.goto('/leaderboard');
  await expect(page.getByRole('note')).toContainText('7 of the 45 ranked here');
  await expect(page.getByText('#9 of 45')).toBeVisible();
  await expect(page.getByText('#9 in league 1')).toBeVisible();
  await choose(page, 'League', 'League 1: no agent data');
  await expect(page.getByText('#9 of 23')).toBeVisible();
});
