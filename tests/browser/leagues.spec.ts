import { choose } from './support/dashboard.ts';
import { expect, test } from './support/fixtures.ts';
import { cellsOf, expectAccessible, switchOn } from './support/screen.ts';

test('an admin turns leagues on, and narrows the leaderboard to one', async ({ adminPage: page, api }) => {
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
  await expectAccessible(page);
});
