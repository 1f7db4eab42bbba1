import { addCleanHotel } from '#tests/support/incidents.ts';
import { defineSource, importRows } from '#tests/support/own-sources.ts';
import { cardOf, choose } from './support/dashboard.ts';
import { expect, test } from './support/fixtures.ts';
import { buttonOf, expectAccessible, expectAccessibleDialog, rowOf } from './support/screen.ts';

/** A learning platform's export. Of ten people two are on leave, three are late, and one has not signed. */
const exportWith = (anasCourse) =>
  [
    'Learner e-mail,Course progress,Policy',
    `ana@quay.example,${anasCourse},Signed`,
    'ben@quay.example,Overdue,Waiting',
    'cleo@quay.example,Overdue,Signed',
    ...['dan', 'eve'].map((name) => `${name}@quay.example,On leave,Signed`),
    ...['fay', 'gus', 'hal', 'ida', 'jon'].map((name) => `${name}@quay.example,Certified,Signed`),
    'kit@agency.example,Overdue,Waiting',
  ].join('\n');

// The hotel has no other source, so its 100 points are shared by the checks' A + C + E: 100 for training, 25 for the policy.
//   Training  100 × 100/125 = 80 points, × 3/8 late     = 30
//   Policy    100 ×  25/125 = 20 points, × 1/10 waiting =  2
const SCORE = '68.00';
//   Once Ana has her certificate, training costs 80 × 2/8 = 20.
const FORECAST = '78.00';

async function dropFile(page, text) {
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'learners.csv'));
    return transfer;
  }, text);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

test('a source is defined and mapped, and its mended file gives the score that was forecast', async ({
  adminPage: page,
  api,
}) => {
  const { property } = await api.post('/properties', {
    code: 'HAR',
    name: 'Harbour View',
    color: '#336699',
    address: '1 Example Quay',
  });
  const fixList = `/fixes?hotel=${property.pid}`;
  const dialog = page.getByRole('dialog');
  const preview = dialog.getByRole('region', { name: 'Preview' });
  const forecast = page.getByRole('region', { name: 'Forecast' });
  const answer = async (within, label, option) => {
    await within.getByRole('combobox', { name: label }).click();
    await page.getByRole('option', { name: option }).click();
  };
  const mapResults = async (check, column, verdicts) => {
    await dialog.getByRole('checkbox', { name: check }).check();
    const question = dialog.getByRole('group', { name: `Who fails on “${check}”?` });
    await answer(question, 'Result column', column);
    for (const [value, verdict] of Object.entries(verdicts)) {
      await question.getByRole('radiogroup', { name: value }).getByText(verdict).click();
    }
  };

  await page.goto('/api/add-source');
  await page.getByRole('radio', { name: 'Security training' }).check();
  await page.getByLabel('Name', { exact: true }).fill('Academy');
  await page.getByRole('link', { name: 'Findings', exact: true }).click();
  await buttonOf(page, 'Keep editing').click();
  await buttonOf(page, 'Add source').click();
  await buttonOf(page, 'Add a check').click();
  await dialog.getByLabel('Name').fill('Policy not signed');
  await dialog.getByLabel('Awareness (A)').fill('0');
  await dialog.getByLabel('Compliance (C)').fill('25');
  await dialog.getByLabel('Experience (E)').fill('0');
  await buttonOf(dialog, 'Save').click();
  await expect(dialog).toBeHidden();

  await buttonOf(page, 'Import results').click();
  await dialog.locator('input[type=file]').setInputFiles({
    name: 'learners.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(exportWith('Overdue')),
  });
  await answer(dialog, 'Hotel column', 'Learner e-mail');
  await answer(dialog, 'Subject', 'Learner e-mail');
  await mapResults('Training not completed', 'Course progress', { Certified: 'Passed', Overdue: 'Failed' });
  await mapResults('Policy not signed', 'Policy', { Signed: 'Passed', Waiting: 'Failed' });
  await answer(dialog, '*@quay.example', 'Harbour View');
  await answer(dialog, '*@agency.example', 'Skip these rows');
  await buttonOf(dialog, 'Cancel').click();
  await buttonOf(page, 'Keep editing').click();
  await expect(preview).toContainText('Unknown result: On leave');
  await expect(buttonOf(dialog, 'Import')).toBeDisabled();
  await dialog.getByRole('radiogroup', { name: 'On leave' }).getByText('Neither').click();
  await expect(buttonOf(dialog, 'Import')).toBeEnabled();
  await expect(preview).toContainText(/Hotels covered1Findings opened4Findings closed0.*Harbour View68\.00/);
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Import').click();
  await expect(dialog).toBeHidden();
  const sourcePage = page.url();

  await page.goto(fixList);
  await expect(forecast).toContainText(`Overall score today${SCORE}`);
  await page.getByRole('checkbox', { name: 'ana@quay.example' }).check();
  await expect(forecast).toContainText(FORECAST);

  await page.goto(sourcePage);
  await expect(buttonOf(page, 'Import results')).toBeVisible();
  await dropFile(page, exportWith('Certified'));
  await expect(preview).toContainText('Findings opened0Findings closed1');
  await expect(dialog.getByRole('combobox')).toHaveCount(0);
  await buttonOf(dialog, 'Import').click();
  await expect(dialog).toBeHidden();

  await page.goto(fixList);
  await expect(forecast).toContainText(`Overall score today${FORECAST}`);
});

test('a check is edited and deleted without losing what was typed, or what another admin saved', async ({
  adminPage: page,
  api,
}) => {
  await addCleanHotel(api, 'OAK', { name: 'Oak' });
  const { source } = await api.post('/api/custom/sources', {
    name: 'Training',
    checks: [{ name: 'Untrained', kind: 'share', awareness: 50 }],
  });
  const path = `/api/custom/sources/${source.pid}`;
  const [{ pid }] = source.checks;
  await api.post(`${path}/import`, Buffer.from('hotel,check,subject,passed\nOAK,Untrained,Ada,no'));
  const dialog = page.getByRole('dialog', { name: 'Edit check' });

  await page.goto(`/api/custom-${source.pid}/configuration`);
  await buttonOf(page, 'Edit Untrained').click();
  await dialog.getByRole('textbox', { name: 'Weight' }).fill('-0.5');
  await dialog.getByRole('checkbox', { name: 'Keep counts only' }).check();
  await expect(dialog).toContainText(/1 hotel of \d+ would move/);
  await expectAccessibleDialog(page);
  await page.keyboard.press('Escape');
  await buttonOf(page, 'Keep editing').click();

  await api.patch(path, {
    checks: [
      { pid, weight: -0.8, severity: 'high' },
      { name: 'Theirs', kind: 'open' },
    ],
  });
  await buttonOf(dialog, 'Erase names and save').click();
  await expect(dialog).toContainText(/Weight is now: .0\.80/);
  await buttonOf(dialog, 'Erase names and save').click();
  await expect(dialog).toBeHidden();
  expect((await api.get(path)).source.checks).toMatchObject([
    { name: 'Untrained', weight: -0.5, counts_only: true, severity: 'high' },
    { name: 'Theirs' },
  ]);

  await buttonOf(page, 'Delete Untrained').click();
  await expect(page.getByRole('dialog')).toContainText(/1 hotel of \d+ would move/);
  await buttonOf(page.getByRole('dialog'), 'Delete').click();
  await expect(buttonOf(page, 'Edit Untrained')).toBeHidden();
  await expect(buttonOf(page, 'Edit Theirs')).toBeVisible();
});

const TRAINING = '<b>{{count}} $t(common.delete) a.b:c';
const NAMES = '**/v1/api/custom/names';

test('a manager meets a source that was added while the app was open, with or without its names', async ({
  page,
  api,
  signIn,
}) => {
  const hotel = await api.createHotel('ELM');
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
  await signIn(page, { property_rights: 'ELM' });
  await page.goto('/fixes');
  await expect(page.getByText('This hotel has no score yet')).toBeVisible();

  const source = await defineSource(api, { name: TRAINING, checks });
  await importRows(api, source, [
    'ELM,Course missed,Ana,no',
    'ELM,Course missed,Bo,yes',
    'ELM,Link clicked,,28,40',
    'ELM,Policy unread,,5,20',
  ]);

  await test.step('Findings names it, and filters by its check', async () => {
    await page.getByRole('link', { name: 'Findings', exact: true }).click();
    await expect(rowOf(page, 'Link clicked')).toContainText(`12 of 40 failed · ${TRAINING}`);
    await choose(page, 'Criterion', 'Course missed');
    await expect(rowOf(page, 'Link clicked')).toBeHidden();
    await expect(rowOf(page, 'Course missed')).toContainText('Ana');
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
