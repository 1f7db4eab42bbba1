import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { cardOf, choose, selectOf } from './support/dashboard.ts';
import { expect, test } from './support/fixtures.ts';
import {
  AWKWARD_NAMES,
  buttonOf,
  cellsOf,
  expectAccessible,
  expectAccessibleDialog,
} from './support/screen.ts';

const [MARKUP] = AWKWARD_NAMES;

test("an admin is led from nothing to a hotel's scores, and on to its details and rank", async ({
  adminPage: page,
  api,
}) => {
  await page.goto('/');
  await expect(page.getByRole('link', { name: 'Add a hotel' })).toHaveAttribute('href', '/properties/new');
  await expect(page.getByText('0 of 7 steps done')).toBeVisible();
  await expect(cardOf(page, 'Overall')).toHaveCount(0);

  const [AMBER, GREEN] = ['rgb(221, 150, 20)', 'rgb(47, 169, 102)'];
  async function circlesIn(color: string) {
    const circles = page.getByRole('img', { name: '11 of 15 circles filled' }).locator('circle');
    const fills = await circles.evaluateAll((all) => all.map((circle) => getComputedStyle(circle).fill));
    return fills.filter((fill) => fill === color).length;
  }

  const vendor = await startExampleA();
  const hotel = await addScoredHotel(api, vendor, 'A').finally(() => vendor.stop());
  await page.reload();
  await expect.poll(() => circlesIn(GREEN)).toBe(11);
  await api.createHotel('B', { name: MARKUP, tags: { Region: 'North' } });
  await api.patch('/api/sentinelone/configuration/text', { textConfig: MARKUP });
  await api.patch('/api/dnsfilter/configuration/text', { textConfig: 'A second notice' });
  await api.patch('/api/sentinelone/configuration/general', { externalWebsiteUrl: 'https://help.example/' });
  await page.reload();

  await test.step('the overall view has the scores and the notice, but no details', async () => {
    const shown = { Awareness: '59%', Compliance: '79%', Experience: '81%', Overall: '76%' };
    for (const [card, score] of Object.entries(shown)) await expect(cardOf(page, card)).toContainText(score);
    // Half of the group has no score, so its mean is provisional.
    expect(await circlesIn(AMBER)).toBe(11);
    await expect(cardOf(page, 'Notices')).toContainText(MARKUP);
    await expect(cardOf(page, 'Notices').getByRole('link')).toHaveAttribute('href', 'https://help.example/');
    await expect(buttonOf(page, 'Details')).toHaveCount(0);
  });

  await test.step('it says how few hotels it speaks for, also within a tag, which comes back from the leaderboard', async () => {
    await expect(page.getByRole('link', { name: '1 of 2 hotels scored' })).toHaveAttribute('href', '/hotels');
    await expect(page.getByText('Coverage 50%')).toBeVisible();
    await expect(cardOf(page, 'Overall')).toContainText('Provisional');
    await choose(page, 'Tag', 'Region: North');
    await expect(page.getByRole('link', { name: '0 of 1 hotel scored' })).toBeVisible();
    await expect(page.getByText('No hotel with this tag has a score')).toBeVisible();
    await page.goto(page.url().replace('dashboard', 'leaderboard'));
    await expect(page.getByText('No hotel with this tag is ranked')).toBeVisible();
    await buttonOf(page, 'Back').click();
    await page.getByLabel('Clear the tag').click();
    await expect(cardOf(page, 'Overall')).toContainText('76%');
  });

  await test.step('a hotel without a source has no score, which is not 0', async () => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route('**/v1/dashboard/*/summary', (call) => released.then(() => call.continue()), {
      times: 1,
    });
    const inertAfterClicks = await page.evaluateHandle(() => {
      const seen = [];
      addEventListener('click', () => seen.push(document.querySelector('[aria-busy=true][inert]') !== null));
      return seen;
    });
    await choose(page, 'Property', MARKUP.toUpperCase());
    // Until its answer comes, the last scores are marked as on their way out.
    await expect(page.locator('[aria-busy=true]')).toContainText('76%');
    // Their buttons lead to the last hotel, so the very click that chooses another puts them out of reach.
    expect(await inertAfterClicks.jsonValue()).toEqual([false, true]);
    release();
    await expect(page.getByRole('link', { name: 'Connect a source' })).toBeVisible();
    await expect(cardOf(page, 'Awareness')).not.toContainText('%');
    await expectAccessible(page);
  });

  await test.step('the chosen hotel goes to the details and comes back', async () => {
    await choose(page, 'Property', 'HOTEL A');
    await buttonOf(cardOf(page, 'Compliance'), 'Details').click();
    await expect(page).toHaveURL(`/details?propertyId=${hotel.pid}&propertyCode=A`);
    await expect(page.getByRole('heading', { name: 'HOTEL A DETAILS' })).toBeVisible();
    await expect(cardOf(page, 'Awareness')).toContainText('59%');
    await expect(cellsOf(page, 'Encrypted disk').first()).toHaveText('34');
    await expect(cellsOf(page, 'Date').first()).toHaveText(/^\d\d\/\d\d\/\d{4} \d\d:\d\d:\d\d$/);
    await expect(page.getByText(/^scoring weight/)).toHaveText([/35%/, /20%/, /20%/]);
    await expect(page.getByRole('button', { name: /edit/i })).toHaveCount(0);
    await choose(page, 'Year', '2000');
    await expect(page.getByText('No figures in this month')).toHaveCount(2);
    await expect(cardOf(page, 'Awareness')).not.toContainText('%');
    await buttonOf(page, 'Back').click();
    await expect(selectOf(page, 'Property')).toHaveValue('HOTEL A');
  });

  await test.step('and to the leaderboard, where a first month has no evolution', async () => {
    await buttonOf(page, 'LEADERBOARD').click();
    await expect(page.getByText('#1 of 1')).toBeVisible();
    await expect(cellsOf(page, 'Score')).toHaveText(['76%']);
    await expect(cellsOf(page, 'Evolution')).toHaveText(['–']);
    await buttonOf(page, 'Back').click();
    await expect(cardOf(page, 'Overall')).toBeVisible();
    await page.reload();
    await expect(selectOf(page, 'Property')).toHaveValue('HOTEL A');
  });

  await test.step('finished quests add their bonus, and show in the calendar', async () => {
    for (const title of AWKWARD_NAMES) {
      const { quest } = await api.post('/quests', { title, description: 'Train the staff', score: 1 });
      await api.put(`/quests/${quest.pid}/status`, { is_done: true, propertyPid: hotel.pid });
    }
    await page.reload();
    await expect(cardOf(page, 'Overall')).toContainText(/79%.*Bonus \+3/);
    await page.getByRole('link', { name: 'Calendar' }).click();
    await buttonOf(page, '3 quests done').click();
    await expect(page.getByRole('dialog')).toContainText(`${MARKUP} · Hotel A`);
    await expectAccessibleDialog(page);
  });

  await test.step("an earlier day's score does not pass for today's", async () => {
    const summary = await api.get(`/dashboard/${hotel.pid}/summary`);
    summary.metrics[0].day = '2025-03-04';
    await page.route('**/v1/dashboard/*/summary', (call) => call.fulfill({ json: summary }));
    await page.goto(`/dashboard?hotel=${hotel.pid}`);
    await expect(page.getByText('no score today. The scores below are those of 04/03/2025')).toBeVisible();
    await expect(page.getByText(/^Coverage/)).toHaveCount(0);
    await page.unroute('**/v1/dashboard/*/summary');
  });

  await test.step('a sold hotel still opens from a link, marked as sold', async () => {
    await api.put(`/properties/${hotel.pid}`, { status: 'sold' });
    await page.goto(`/dashboard?hotel=${hotel.pid}`);
    await expect(page.getByText('This hotel is no longer scored')).toBeVisible();
  });
});

test('a user of several hotels starts on their overall view, and a failed load is no empty one', async ({
  page,
  api,
  signIn,
}) => {
  const [own, , other] = await Promise.all(['X', 'Y', 'Z'].map((code) => api.createHotel(code)));
  await signIn(page, { property_rights: 'X,Y' });
  await page.route('**/v1/dashboard/summary', (call) => call.fulfill({ status: 500, json: {} }));
  await page.goto('/dashboard');
  await expect(page.getByText('This could not be loaded')).toBeVisible();
  await expect(cardOf(page, 'Overall')).toHaveCount(0);
  await page.unroute('**/v1/dashboard/summary');
  await buttonOf(page, 'Retry').click();
  await expect(page.getByText('Ask an administrator')).toBeVisible();

  await expect(selectOf(page, 'Property')).toHaveValue('');
  await selectOf(page, 'Property').click();
  await expect(page.getByRole('option')).toHaveText(['OVERALL', 'HOTEL X', 'HOTEL Y']);

  await page.goto(`/dashboard?hotel=${own.pid}`);
  await expect(selectOf(page, 'Property')).toHaveValue('HOTEL X');
  await page.goto(`/dashboard?hotel=${other.pid}`);
  await expect(page.getByText('outside your rights')).toBeVisible();
  await page.goto(`/details?propertyId=${other.pid}&propertyCode=Z`);
  await expect(page.getByText('No hotel to show')).toBeVisible();
});

test('with only the plain v1 calls, the screens work out ranks, changes and months', async ({
  page,
  api,
  signIn,
}) => {
  const hotel = await api.createHotel('P');
  const record = (day, score, fields = {}) => ({
    created_at: `${day}T12:00:00Z`,
    metric_awareness: score,
    metric_compliance: score,
    metric_experience: score,
    metric_overall_score: score,
    metric_rank: 0,
    metric_gold_medal: 1,
    metric_silver_medal: 0,
    metric_bronze_medal: 0,
    ...fields,
  });
  const row = (property_name, score, metric_evolution) => ({
    ...record('2026-01-01', score),
    property_name,
    metric_evolution,
    metric_rewards: 1,
  });
  const requests = (day, count) => ({
    created_at: `${day}T12:00:00Z`,
    requests: count,
    blocked: 1,
    phishing: 0,
  });
  const answers = {
    '/dashboard/properties/list': { properties: [hotel] },
    [`/dashboard/${hotel.pid}`]: {
      metrics: [
        record('2026-01-15', 80),
        record('2026-01-14', 81.5, { metric_rank: 4, metric_compliance: 79.999, metric_experience: 80 }),
        record('2025-12-20', 70),
      ],
    },
    '/dashboard/top/properties/weeks': {},
    '/dashboard/details/P': {
      details: {
        scoresSentinelOne: [],
        scoresDnsFilter: [requests('2026-01-15', 12_345), requests('2025-01-15', 7)],
      },
    },
    '/leaderboard?month=1&year=2026': {
      leaderboard: [row('Second', 60, -2), row('First', 90, 3), row('Third', 50, -0.004)],
    },
    '/leaderboard?year=2026': { leaderboard: [row('Yearly', 50, 0)] },
  };
  await signIn(page, { property_rights: 'P' });
  await page.clock.setFixedTime('2026-01-15T13:00:00Z');
  await page.route(/\/v1\/(meta|dashboard|leaderboard)/, (call) => {
    const answer = answers[call.request().url().split('/v1')[1]];
    return call.fulfill({ status: answer ? 200 : 404, json: { success: Boolean(answer), ...answer } });
  });

  await page.goto('/dashboard');
  await expect(cardOf(page, 'Awareness')).toContainText(/80%.*-1\.50/);
  await expect(cardOf(page, 'Compliance')).toContainText('80%Up<0.01');
  await expect(cardOf(page, 'Experience')).toContainText('80%0.00');
  await expect(cardOf(page, 'Leaderboard')).toContainText(
    /As of JANUARY 2026.*Latest daily rank.*#4.*80%.*\+10\.00since the end of last month.*Medals of all time.*Gold medal3/,
  );
  await expect(page.getByText('No scores this week')).toBeVisible();

  const chart = cardOf(page, 'Awareness').getByLabel(
    'Daily scores from 20/12/2025 to 15/01/2026, between 70.00 and 81.50',
  );
  await expect(chart.locator('text')).toContainText(['60', '80', '100', '20 Dec', '15 Jan']);
  await chart.focus();
  await expect(cardOf(page, 'Awareness').getByRole('status')).toHaveText('20/12/202570.00');
  await chart.press('ArrowRight');
  await expect(cardOf(page, 'Awareness').getByRole('status')).toHaveText('14/01/202681.50');

  await buttonOf(page, 'Details').first().click();
  await expect(cellsOf(page, 'Requests')).toHaveText(['12,345']);
  await expect(cellsOf(page, 'Policy')).toHaveText(['–']);
  await expect(cardOf(page, 'Awareness')).toContainText('On 15/01/2026');
  await choose(page, 'Year', '2025');
  await choose(page, 'Month', 'DECEMBER');
  await expect(cardOf(page, 'Awareness')).toContainText('70%');

  await page.goto('/leaderboard');
  await expect(cellsOf(page, 'Name')).toHaveText(['First', 'Second', 'Third']);
  await expect(cellsOf(page, 'Ranking')).toHaveText(['1Gold medal', '2Silver medal', '3Bronze medal']);
  await expect(cellsOf(page, 'Evolution')).toHaveText(['Up+3.00%', 'Down-2.00%', 'Down<0.01%']);
  await page.getByText('YEAR', { exact: true }).click();
  await expect(cellsOf(page, 'Name')).toHaveText(['Yearly']);
  await expect(selectOf(page, 'Month')).toHaveCount(0);

  await page.goto('/calendar');
  await expect(page.getByRole('row').nth(3).getByRole('cell').nth(3)).toContainText(
    /^1580%.*-1\.50.*Gold medal/,
  );

  // French has the longest column titles.
  await page.evaluate(() => localStorage.setItem('language', 'fr'));
  await page.goto(`/details?propertyId=${hotel.pid}`);
  await expect(cellsOf(page, 'Date').locator('time')).toBeInViewport({ ratio: 1 });
});
