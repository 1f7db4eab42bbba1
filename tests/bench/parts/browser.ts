import { gzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import { chromiumOptions } from '#tests/browser/support/chromium.ts';
import { percent, selectOf } from '#tests/browser/support/dashboard.ts';
import { heading, repeat, show, showTimes } from '../figures.ts';
import { ADMIN_EMAIL, codeOf, nameOf, nthHotel } from '../groups.ts';
import type { Stage } from '../stage.ts';
import { CHARTS, CURVE, installStopwatch, SCORES, whenPainted } from '../stopwatch.ts';
import { editWeight } from './work.ts';

const FIRST_SCREEN_KB = 350;
const TIMES = 9;
const VIEWPORT = { width: 1440, height: 900 };
/** Lets the page finish what the last step started. */
const REST_MS = 400;

async function measureFirstScreen(page: Page) {
  const scripts: Promise<Buffer>[] = [];
  const collect = (response) => response.url().endsWith('.js') && scripts.push(response.body());
  page.on('response', collect);
  await page.goto('/');
  await page.getByRole('textbox').waitFor();
  page.off('response', collect);

  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  show("The first screen's JavaScript, gzipped", bytes / 1000, 'kB', { atMost: FIRST_SCREEN_KB });
}

async function timeLoad(page: Page, address: string) {
  await page.goto(address, { waitUntil: 'commit' });
  const { sinceLoad } = await whenPainted(page, SCORES, CHARTS);
  await page.waitForTimeout(REST_MS);
  return sinceLoad;
}

/** The first after a rescoring, in a browser that has none of the files and has compiled none of the code. */
async function timeColdLoad(signedIn: Page, stage: Stage, address: string) {
  const storageState = await signedIn.context().storageState();
  const options = { baseURL: stage.server.url, viewport: VIEWPORT, storageState };
  const page = await signedIn.context().browser().newPage(options);
  await editWeight(stage);
  await page.waitForTimeout(REST_MS);
  return timeLoad(page, address).finally(() => page.close());
}

async function measurePaint(page: Page, stage: Stage) {
  const { paint } = stage.group.targets;
  const dashboards = {
    "The group's": '/dashboard',
    "A hotel's": `/dashboard?hotel=${nthHotel(stage.group, 1)}`,
  };
  for (const [whose, address] of Object.entries(dashboards)) {
    const name = `${whose} dashboard, page load to charts`;
    // The first two loads fill the server's cache, and the browser's of files and of compiled code.
    showTimes(
      `${name}, from memory`,
      (await repeat(2 + TIMES, () => timeLoad(page, address))).slice(2),
      paint,
    );
    showTimes(`${name}, cold`, await repeat(5, () => timeColdLoad(page, stage, address)), paint);
  }
}

async function measureSwitching(page: Page, { group, admin }: Stage) {
  const times: number[] = [];
  for (let nth = 20; times.length < TIMES; nth++) {
    const hotel = nthHotel(group, nth);
    const { metrics } = await admin.get(`/dashboard/${hotel}?days=1`);
    const score = { selector: '[data-kind=awareness]', text: percent(metrics[0].metric_awareness) };
    // With the same score as the hotel before, the switch could not be seen.
    if ((await page.locator(score.selector).textContent())?.includes(score.text)) continue;

    await selectOf(page, 'Property').fill(codeOf(hotel));
    const option = page.getByRole('option', { name: nameOf(hotel) });
    await option.hover();
    await page.waitForTimeout(REST_MS);
    // The last hotel's curves stay until its answer comes, so only others count.
    const drawn = await page
      .locator(CURVE)
      .evaluateAll((curves) => curves.map((curve) => `[d="${curve.getAttribute('d')}"]`));
    const redrawn = { ...CHARTS, selector: `${CURVE}:not(${drawn.join()})` };
    const painted = whenPainted(page, score, redrawn);
    await page.mouse.down();
    await page.mouse.up();
    times.push((await painted).sinceInput);
  }
  showTimes('Switching hotel, to its scores and charts', times, group.targets.interaction);
}

/** Each keystroke brings a hundred agents that were not on the page. */
async function measureSearch(page: Page, { group }: Stage) {
  await page.goto('/api/sentinelone/agents');
  const box = page.getByRole('searchbox');
  const firstRow = 'tbody tr:first-child';
  const strokes = await repeat(TIMES, async (nth) => {
    const [start, key] = ['H00', String(nth + 1)];
    await box.fill(start);
    await whenPainted(page, { selector: firstRow, text: codeOf(1) });
    await page.waitForTimeout(REST_MS);
    const letter = whenPainted(page, { selector: `input[type=search][value=${start}${key}]` });
    const rows = whenPainted(page, { selector: 'tbody tr:nth-child(100)', text: start + key });
    await page.keyboard.press(key);
    return { letter: (await letter).sinceInput, rows: (await rows).sinceInput };
  });
  const timesOf = (what: 'letter' | 'rows') => strokes.map((stroke) => stroke[what]);
  showTimes('A keystroke in search, to its letter', timesOf('letter'), group.targets.interaction);
  showTimes('A keystroke in search, to its 100 rows', timesOf('rows'), group.targets.interaction);
}

export async function measureBrowser(stage: Stage) {
  const { server } = stage;
  const browser = await chromium.launch(chromiumOptions);
  heading(`Chromium ${browser.version()}`);
  try {
    const page = await browser.newPage({ baseURL: server.url, viewport: VIEWPORT });
    await installStopwatch(page);
    await measureFirstScreen(page);

    const email = ADMIN_EMAIL;
    const code = await server.codeAfter(email, () => server.nobody.post('/sign/code', { email }));
    await page.request.post('/v1/sign/verify', { data: { email, code, cookie: true } });
    for (const measure of [measurePaint, measureSwitching, measureSearch]) await measure(page, stage);
  } finally {
    await browser.close();
  }
}
