import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { sheetOf, terminalPicture } from '#server/host/demo/attestation-files.ts';
import { expect, test } from './support/fixtures.ts';
import { accessibilityFaults, AWKWARD_NAMES, buttonOf, expectAlert } from './support/screen.ts';

const [MARKUP] = AWKWARD_NAMES;
const PHOTO = { name: 'desk.png', mimeType: 'image/png', buffer: terminalPicture() };
const SHEET = { name: 'log.pdf', mimeType: 'application/pdf', buffer: sheetOf(['Signed log']) };
const FAKE = { name: 'fake.png', mimeType: 'image/png', buffer: Buffer.from('<html>') };

test('a manager submits from a phone, is rejected, submits again and is approved', async ({
  page,
  api,
  signIn,
}) => {
  await api.post('/properties', { code: 'HAR', name: 'Harbour', color: '#1971c2', address: '1 Quay' });
  for (const name of ['Terminals', 'Wi-Fi'])
    await api.post('/api/manual-entries/groups', { name, validity_days: 90, asks_evidence: true });

  const dialog = page.getByRole('dialog');
  const cardOf = (name) => page.getByRole('tabpanel').getByRole('listitem').filter({ hasText: name });
  const terminals = cardOf('Terminals');
  const attach = (...files) => dialog.getByLabel('Choose files').setInputFiles(files);
  const submit = buttonOf(dialog, 'Submit');
  const entry = page.getByRole('navigation').getByRole('link', { name: 'Work' });

  /** Returns how to come back to that user's session. */
  async function sessionOf(fields) {
    await signIn(page, fields);
    const cookies = await page.context().cookies();
    return async () => {
      await page.context().addCookies(cookies);
      await page.goto('/work');
    };
  }
  const asDecider = await sessionOf({ role: 'regional_admin', firstname: 'Rae' });
  const asManager = await sessionOf({ property_rights: 'HAR' });

  await test.step('a refused file and a lost connection cost nothing that was typed', async () => {
    let isDown = true;
    await page.route('**/attestation-files?name=desk.png', (route) =>
      isDown ? route.abort() : route.continue(),
    );
    await page.setViewportSize({ width: 390, height: 844 });
    await asManager();
    await buttonOf(terminals, 'I did it').click();
    await dialog.getByLabel('Note').fill(MARKUP);
    await expect(submit).toBeDisabled();

    await attach(FAKE, PHOTO);
    await expectAlert(dialog, 'is not a JPEG');
    await expect(buttonOf(dialog, 'Retry')).toBeVisible();
    isDown = false;
    await buttonOf(dialog, 'Retry').click();
    await expect(dialog.getByRole('status')).toHaveText('Sent, 1 kB');
    await expect(submit).toBeDisabled();
    expect(await accessibilityFaults(page, 'light', '[role=dialog]')).toEqual([]);

    await buttonOf(dialog, 'Remove fake.png').click();
    await submit.click();
    await expect(terminals).toContainText('Waiting for approval');
    await expect(terminals).toBeFocused();
  });

  await test.step('the decider reads the file, and rejects with a reason', async () => {
    await asDecider();
    await expect(terminals).toContainText(MARKUP);
    await expect(entry).toHaveAccessibleDescription('1 attestation waits for you');
    const downloading = page.waitForEvent('download');
    await buttonOf(terminals, 'Download desk.png').click();
    const saved = await readFile(await (await downloading).path());
    expect(saved).toEqual(PHOTO.buffer);
    await expect(terminals).toContainText(createHash('sha256').update(saved).digest('hex'));
    expect(await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
    expect(await accessibilityFaults(page, 'light', 'main')).toEqual([]);

    await buttonOf(terminals, 'Reject').click();
    await expect(buttonOf(dialog, 'Reject')).toBeDisabled();
    await dialog.getByLabel('Reason').fill('Send the signed log');
    await buttonOf(dialog, 'Reject').click();
    await expect(page.getByText('No attestation waits for you')).toBeVisible();
    await expect(page.getByRole('main')).toBeFocused();
  });

  await test.step('the manager reads why, and keeps the note for another try', async () => {
    await asManager();
    await expect(terminals).toContainText(/Rejected.*Send the signed log.*Rae Sample/);
    await expect(entry).toHaveAccessibleDescription('2 attestations wait for you');
    await expect(entry.locator('[data-late]')).toHaveAttribute('data-figure', '2');
    for (const [card, note] of [
      [terminals, MARKUP],
      [cardOf('Wi-Fi'), ''],
    ] as const) {
      await buttonOf(card, 'I did it').click();
      await expect(dialog.getByLabel('Note')).toHaveValue(note);
      await attach(SHEET);
      await submit.click();
      await expect(card).toContainText('Waiting for approval');
    }
  });

  await test.step('an approval counts, and passes the focus to the next in the queue', async () => {
    await asDecider();
    await buttonOf(terminals, 'Approve').press('Enter');
    await expect(cardOf('Wi-Fi')).toBeFocused();
    await page.getByText(/^Due/).click();
    await expect(terminals).toContainText(/Valid\s*Counts until/);
  });
});
