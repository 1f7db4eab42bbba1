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
