import { defineSource, importRows } from '#tests/support/own-sources.ts';
import { cardOf, choose, selectOf } from './support/dashboard.ts';
import { expect, test } from './support/fixtures.ts';
import { buttonOf, expectAccessible, rowOf } from './support/screen.ts';

const TRAINING = '<b>{{count}} $t(common.delete) a.b:c';
const NAMES = '**/v1/api/custom/names';

test('a manager meets a source that was added while the app was open, with or without its names', async ({
  page,
  api,
  signIn,
}) => {
  const hotel = await api.createHotel('HAR');
  const share = { kind: 'share', awareness: 20 };
  const checks = [
    { ...share, name: 'Course missed', steps: 'Remind them.' },
    { ...share, name: 'Link clicked', counts_only: true },
    { ...share, name: 'Policy unread' },
    { ...share, name: 'Unfed' },
    { ...share, name: 'Unfed too' },
  ];
  let areNamesAway = false;
  await page.route(NAMES, (route) => (areNamesAway ? route.fulfill({ status: 503 }) : route.continue()));
  await signIn(page, { property_rights: 'HAR' });
  await page.goto('/fixes');
  await expect(page.getByText('This hotel has no score yet')).toBeVisible();

  const source = await defineSource(api, { name: TRAINING, checks });
  await importRows(api, source, [
    'HAR,Course missed,Ana,no',
    'HAR,Course missed,Bo,yes',
    'HAR,Link clicked,,28,40',
    'HAR,Policy unread,,5,20',
  ]);

  await test.step('Findings names it, and filters by its check', async () => {
    await page.getByRole('link', { name: 'Findings', exact: true }).click();
    await expect(rowOf(page, 'Link clicked')).toContainText(`12 of 40 failed · ${TRAINING}`);
    await choose(page, 'Criterion', 'Course missed');
    await expect(rowOf(page, 'Link clicked')).toBeHidden();
    await expect(rowOf(page, 'Course missed')).toContainText('Ana');
    await expect(selectOf(page, 'Criterion')).toHaveValue('Course missed');
  });

  await test.step('the fix list says what costs points with nothing to tick', async () => {
    await page.goto(`/fixes?hotel=${hotel.pid}`);
    const unlisted = cardOf(page, 'Points lost with nothing to tick');
    await expect(unlisted).toContainText(`Policy unread: 15 of 20 failed${TRAINING}Costs`);
    await page.getByRole('button', { name: /^Link clicked/ }).click();
    await expect(page.getByText('Remind them.')).toBeVisible();
    await expect(rowOf(page, 'The hotel as a whole')).toContainText('12 of 40 failed');
    await expectAccessible(page);
    await buttonOf(page, 'Back').click();
    await expect(page.getByText('2 checks not measured')).toBeVisible();
  });

  await test.step('without the names the app opens, and shows no key', async () => {
    areNamesAway = true;
    await page.goto('/findings');
    await expect(rowOf(page, 'Ana')).toContainText(`Check ${source.checks[0].pid}Own source ${source.pid}`);
  });
});
