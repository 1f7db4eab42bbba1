import { expect, test } from './support/fixtures.ts';
import { buttonOf, expectAccessibleDialog } from './support/screen.ts';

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
  const choose = async (within, label, option) => {
    await within.getByRole('combobox', { name: label }).click();
    await page.getByRole('option', { name: option }).click();
  };
  const mapResults = async (check, column, verdicts) => {
    await dialog.getByRole('checkbox', { name: check }).check();
    const question = dialog.getByRole('group', { name: `Who fails on “${check}”?` });
    await choose(question, 'Result column', column);
    for (const [value, verdict] of Object.entries(verdicts)) {
      await question.getByRole('radiogroup', { name: value }).getByText(verdict).click();
    }
  };

  await page.goto('/api/add-source');
  await page.getByRole('radio', { name: 'Security training' }).check();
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
  await choose(dialog, 'Hotel column', 'Learner e-mail');
  await choose(dialog, 'Subject', 'Learner e-mail');
  await mapResults('Training not completed', 'Course progress', { Certified: 'Passed', Overdue: 'Failed' });
  await mapResults('Policy not signed', 'Policy', { Signed: 'Passed', Waiting: 'Failed' });
  await choose(dialog, '*@quay.example', 'Harbour View');
  await choose(dialog, '*@agency.example', 'Skip these rows');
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
