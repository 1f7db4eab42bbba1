import type { Locator, Page } from '@playwright/test';

const heldToast = (page: Page) => page.locator('.mantine-Notification-root:hover').first();

/** A toast stays while the pointer is on it, so one that appears there could cover a button for good. */
export const letToastsLeave = (page: Page) =>
  page.addLocatorHandler(heldToast(page), () => page.mouse.move(0, 0), { noWaitAfter: true });

/** Keeps a toast for as long as the test needs, by resting the pointer on a part of it. */
export async function holdToast(part: Locator) {
  await part.page().removeLocatorHandler(heldToast(part.page()));
  await part.hover();
}

/** For a toast that the test will meet again, so that the second is never taken for the first. */
export async function closeToast(page: Page, message: string) {
  const toast = page.getByRole('status').filter({ hasText: message });
  // A click would race the toast's own leaving.
  await toast.getByRole('button').evaluate((close: HTMLElement) => close.click());
  await toast.waitFor({ state: 'detached' });
}
