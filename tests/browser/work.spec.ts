import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { addUser, expect, test } from './support/fixtures.ts';
import {
  accessibilityFaults,
  AWKWARD_NAMES,
  buttonOf,
  expectAccessible,
  expectAlert,
  rowOf,
  switchOn,
} from './support/screen.ts';

const [MARKUP] = AWKWARD_NAMES;

test('an analyst finds a task under Work, then ticks, comments, prints, edits and cancels it', async ({
  page,
  api,
  signIn,
}) => {
  const endpoints = await startExampleA();
  const hotel = await addScoredHotel(api, endpoints, 'HAR').finally(() => endpoints.stop());
  const manager = await addUser(api, { firstname: 'Mia', lastname: 'Manager', property_rights: 'HAR' });
  const analyst = await signIn(page, { role: 'analyst' });
  const { findings } = await api.get('/findings');
  const idsOf = (...criteria) =>
    findings.filter((each) => criteria.includes(each.criterion)).map(({ id }) => id);
  const assign = async ({ pid }, finding_ids) =>
    (await api.post('/tasks', { propertyPid: hotel.pid, finding_ids, assignee: pid, note: MARKUP })).task;
  const task = await assign(analyst, idsOf('high', 'outOfDate'));
  await assign(manager, idsOf('diskNotEncrypted'));
  const dispute = { finding_id: idsOf('critical')[0], kind: 'false_positive', reason: 'It is patched' };
  await api.post(`/dashboard/${hotel.pid}/disputes`, dispute);

  const entry = page.getByRole('navigation').getByRole('link', { name: 'Work' });
  const list = page.getByRole('tabpanel');
  const dialog = page.getByRole('dialog');
  const checklist = page.getByRole('region', { name: 'Checklist' });
  const history = page.getByRole('region', { name: 'Comments and history' });

  await test.step('the lists, by keyboard', async () => {
    let isOverdueDown = true;
    // Before the page loads: a first route that is added later can miss the very next request.
    await page.route('**/v1/tasks?*overdue*', (route) => (isOverdueDown ? route.abort() : route.continue()));
    await page.goto('/work');
    await expect(entry).toHaveAccessibleDescription('You have 1 open task');
    await expect(page.getByRole('tab')).toHaveText([
      'My tasks 1',
      'My hotels 2',
      'Overdue 0',
      'Campaigns',
      'Disputes 1',
      'Attestations 0',
    ]);
    await page.getByRole('tab', { name: 'My tasks', selected: true }).press('ArrowLeft');
    await expect(list).toContainText('Your hotels have nothing to attest');
    await page.keyboard.press('ArrowLeft');
    await expect(buttonOf(rowOf(list, 'It is patched'), 'Uphold')).toBeVisible();
    await page.keyboard.press('ArrowLeft');
    await expect(list).toContainText('No campaign');

    await page.keyboard.press('ArrowLeft');
    await expectAlert(list, 'This could not be loaded');
    isOverdueDown = false;
    await buttonOf(list, 'Retry').click();
    await expect(list).toContainText('No task is overdue');

    await page.getByRole('tab', { name: 'Overdue' }).press('ArrowLeft');
    await expect(rowOf(list, 'Mia Manager')).toContainText(`Encrypt the disks Medium${MARKUP}`);
    expect(await accessibilityFaults(page, 'light')).toEqual([]);
    await list.getByRole('searchbox').fill('mia');
    await expect(list.getByRole('status')).toHaveText('0 of 3.75 points done 1 task');
    await expect(page).toHaveURL('/work?view=hotels&search=mia');
    await entry.click();
    await list.getByRole('link', { name: 'high-risk applications, and 1 other kind of fix' }).press('Enter');
  });

  await test.step('a tick is taken back, and one that is refused flips back', async () => {
    const tick = checklist.getByRole('group', { name: 'PC-13' }).getByRole('checkbox');
    const waiting = checklist.getByText('Waiting for the next sync. Ticked by Sam Sample');
    await switchOn(tick);
    await expect(waiting).toBeVisible();
    await history.getByRole('textbox').fill(MARKUP);
    await buttonOf(history, 'Add comment').click();
    await expect(history.getByRole('listitem').last()).toContainText(`${MARKUP}Sam Sample`);
    await expect(history.getByRole('textbox')).toBeEmpty();
    await expectAccessible(page, 'main');

    await tick.press('Space');
    await expect(waiting).toBeHidden();
    await page.route('**/claims', (route) => route.abort());
    await switchOn(tick);
    await expectAlert(page, 'The tick was not saved');
    await expect(tick).not.toBeChecked();
  });

  await test.step('paper has every machine and step, in black on white, whatever the screen shows', async () => {
    await checklist.getByRole('searchbox').fill('pc-07');
    await expect(checklist.getByRole('group')).toHaveCount(1);
    await page.emulateMedia({ media: 'print', colorScheme: 'dark' });
    const paper = page.getByRole('article');
    await expect(paper.getByRole('heading', { name: /^PC-/ })).toHaveCount(12);
    await expect(paper).toContainText(/update its agent.*uninstall it/);
    await expect(paper).toHaveCSS('color', 'rgb(0, 0, 0)');
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
    await expect(page.locator('#root')).toBeHidden();
    await page.emulateMedia({ media: 'screen', colorScheme: 'light' });
    await expect(paper).toBeHidden();
  });

  await test.step("an edit does not undo someone else's, and a cancelled task can be found", async () => {
    await buttonOf(page, 'Edit').click();
    await dialog.getByLabel('Note').fill('Before Friday');
    const dueOn = dialog.getByLabel('Due date');
    await dueOn.fill('31/02/2099');
    await dueOn.press('Enter');
    await expect(dialog).toContainText('Type a day as DD/MM/YYYY');
    await dueOn.press('Escape');
    await buttonOf(dialog, 'Save').click();
    await expect(dueOn).toHaveValue('31/02/2099');
    await dueOn.fill('5/2/2099');
    await dueOn.press('Escape');
    await dialog.getByRole('combobox', { name: 'Assignee' }).fill('Mia');
    await page.getByRole('option', { name: 'Mia Manager' }).click();
    await api.patch(`/tasks/${task.pid}`, { note: 'After the audit' });
    await buttonOf(dialog, 'Save').click();
    await expectAlert(dialog, 'After the audit');
    await buttonOf(dialog, 'Save').click();
    await expect(page.getByRole('region', { name: 'Summary' })).toContainText(
      /Mia Manager.*05\/02\/2099.*Before Friday/,
    );
    await expect(entry).toHaveAccessibleDescription('');

    await buttonOf(page, 'Cancel task').click();
    await buttonOf(dialog, 'Cancel task').click();
    await expectAlert(page, 'What is still open can be assigned again');
    await expect(checklist.getByRole('checkbox')).toHaveCount(0);
    await entry.click();
    await list.getByRole('combobox', { name: 'Status' }).click();
    await page.getByRole('option', { name: 'Cancelled' }).click();
    await expect(rowOf(list, 'Before Friday')).toContainText('Cancelled');
  });
});
