import { cardOf, choose, percent, selectOf } from './support/dashboard.ts';
import { expect, demoTest as test } from './support/fixtures.ts';
import { buttonOf, cellsOf, expectAccessible } from './support/screen.ts';

const get = async (page, path) => (await page.request.get(`/v1${path}`)).json();
const onScreen = (day) => day.split('-').toReversed().join('/');

const overflowOf = (page) =>
  page.getByRole('main').evaluate((main) => ({
    down: main.scrollHeight - main.clientHeight,
    across: main.scrollWidth - main.clientWidth,
  }));

test("a manager's dashboard opens on their hotel, charts 30 days and fits the window", async ({
  managerPage: page,
}) => {
  const [hotel] = (await get(page, '/dashboard/properties/list')).properties;
  const { metrics } = await get(page, `/dashboard/${hotel.pid}`);
  const { top7days } = await get(page, '/dashboard/top/properties/weeks');
  await page.goto('/dashboard');

  await expect(selectOf(page, 'Property')).toHaveValue(hotel.name.toUpperCase());
  await expect(cardOf(page, 'Overall')).toContainText(percent(metrics[0].metric_overall_score));
  await expect(cardOf(page, 'Leaderboard')).toContainText(`#${metrics[0].metric_rank}`);
  await expect(cardOf(page, 'Top in 7 days').getByRole('listitem')).toContainText(
    top7days.map(({ name }) => name),
  );

  const chart = cardOf(page, 'Awareness').getByLabel(
    `Daily scores from ${onScreen(metrics[29].day)} to ${onScreen(metrics[0].day)}`,
  );
  await chart.focus();
  await page.keyboard.press('ArrowRight');
  await expect(cardOf(page, 'Awareness').getByRole('status')).toHaveText(
    onScreen(metrics[28].day) + metrics[28].metric_awareness.toFixed(2),
  );

  expect(await overflowOf(page)).toEqual({ down: 0, across: 0 });
  await expectAccessible(page);
  await page.setViewportSize({ width: 375, height: 700 });
  await expect.poll(() => overflowOf(page)).toMatchObject({ across: 0 });

  await buttonOf(page, 'Details').first().click();
  await expect(cellsOf(page, 'Agents').first()).toBeVisible();
  await expect(page.getByText(/^scoring weight/)).toHaveCount(4);
  await expect.poll(() => overflowOf(page)).toMatchObject({ across: 0 });
  await expectAccessible(page);
});

test('an admin sees which hotel is capped and which source is stale', async ({ adminPage: page }) => {
  await page.goto('/dashboard');
  await choose(page, 'Property', 'CINDERBAY RESORT');
  await expect(cardOf(page, 'Overall')).toContainText('Capped at 40');
  await choose(page, 'Property', 'MIRADOR DEL CUENTO');
  await expect(page.getByText('Stale: Fortinet')).toBeVisible();
  const { metrics } = await get(page, '/dashboard');
  const { coverage } = metrics.find(({ property }) => property.name === 'Mirador del Cuento');
  expect(coverage).toBeLessThan(100);
  await expect(page.getByText(`Coverage ${Math.floor(coverage)}%`)).toBeVisible();

  await buttonOf(page, 'LEADERBOARD').click();
  const { leaderboard } = await get(page, '/leaderboard');
  await expect(cellsOf(page, 'Name')).toContainText(leaderboard.map((row) => row.property_name));
  await expect(page.locator('tr[data-highlighted]')).toContainText('Mirador del Cuento');
  expect(await overflowOf(page), 'the table scrolls, not the page').toEqual({ down: 0, across: 0 });
  await expectAccessible(page);
});

test("the calendar shows a past month's scores and medals", async ({ adminPage: page }) => {
  const [{ day: today }] = (await get(page, '/dashboard/overallscore?days=1')).metrics;
  const before = new Date(Date.parse(`${today.slice(0, 7)}-01`) - 1);
  const month = `year=${before.getUTCFullYear()}&month=${before.getUTCMonth() + 1}`;
  const { metrics } = await get(page, `/dashboard/overallscore?${month}`);
  const { medals } = await get(page, `/leaderboard/medals?${month}`);

  await page.goto('/calendar');
  await buttonOf(page, 'Previous month').click();
  const days = metrics
    .toReversed()
    .map((metric, index) => `${index + 1}${percent(metric.metric_overall_score)}`);
  await expect(page.getByRole('cell')).toContainText(days);
  await expect(cellsOf(page, 'Sunday').filter({ hasText: 'Gold medal' }).last()).toContainText(
    `Gold medal${medals[0].name}`,
  );
  await expectAccessible(page);
});
