// Times are taken inside the page, so that none holds the round trips of the program that drives it.
import type { Page } from '@playwright/test';

/** At least `count` elements that match the selector and hold the text. */
interface Sight {
  selector: string;
  text?: string;
  count?: number;
}

export const SCORES: Sight = { selector: '[data-kind]', text: '%', count: 4 };
export const CURVE = '[data-kind] [data-curve]';
export const CHARTS: Sight = { selector: CURVE, count: 4 };

export const installStopwatch = (page: Page) =>
  page.addInitScript(() => {
    for (const type of ['keydown', 'pointerup']) {
      addEventListener(type, (event) => (globalThis.lastInputAt = event.timeStamp), { capture: true });
    }
  });

/** Runs in the page. Waits for the end of the first frame that shows all of these. */
export async function watchFor(sights: Sight[]) {
  const isThere = ({ selector, text = '', count = 1 }: Sight) =>
    [...document.querySelectorAll(selector)].filter((found) => found.textContent.includes(text)).length >=
    count;
  const giveUpAt = performance.now() + 30_000;
  do {
    await new Promise(requestAnimationFrame);
    // A chart is drawn later in the frame, when its size is observed. The newest observer is told last.
    await new Promise((resolve) => {
      new ResizeObserver((_, observer) => resolve(observer.disconnect())).observe(document.documentElement);
    });
    if (performance.now() > giveUpAt) throw new Error(`Never painted: ${JSON.stringify(sights)}`);
  } while (!sights.every(isThere));

  // The browser lays a frame out and paints it before it runs another task.
  await scheduler.postTask(() => {}, { priority: 'user-blocking' });
  return { sinceLoad: performance.now(), sinceInput: performance.now() - globalThis.lastInputAt };
}

export const whenPainted = (page: Page, ...sights: Sight[]) => page.evaluate(watchFor, sights);
