import { expect, test } from 'vitest';
import { isBelowMinimum } from '#contract/app-version.ts';
import { identifyDevice } from '#server/accounts/devices/identify.ts';
import { appAgent, CHROME_AGENT } from '#tests/support/user-agents.ts';

const withKey = (userAgent: string, headers = {}) =>
  identifyDevice({ 'user-agent': userAgent, 'x-api-key': 'key', ...headers });

test('the released app is known by its user agent, and a later one by what it states', () => {
  const app = { browser: null, system: 'Windows' };
  expect(withKey(appAgent('0.1.0'))).toEqual({ ...app, computer: null, app_version: '0.1.0' });
  expect(
    withKey(appAgent('0.2.0'), { 'x-app-version': '0.2.1', 'x-app-computer': 'R%C3%A9ception' }),
  ).toEqual({
    ...app,
    computer: 'Réception',
    app_version: '0.2.1',
  });
});

test.each([
  [CHROME_AGENT, 'Chrome'],
  [`${CHROME_AGENT} Edg/140.0`, 'Edge'],
  [`${CHROME_AGENT} Editor/1.9.0 Electron/41.0.0`, 'Chrome'],
])('a page in %s is in %s, whatever it states', (userAgent, browser) => {
  const stated = { 'x-app-version': '0.0.1', 'x-app-computer': 'PC' };
  expect(identifyDevice({ 'user-agent': userAgent, ...stated })).toEqual({
    browser,
    system: 'Windows',
    computer: null,
    app_version: null,
  });
});

test.each([
  '',
  'curl/8.5.0',
  'hotel-posture/0.1.0',
  CHROME_AGENT,
  `${CHROME_AGENT} Client/0.1.0 Electron/41.0.0`,
])('a script that calls itself "%s" is no device', (userAgent) =>
  expect(withKey(userAgent, { 'x-app-version': '0.0.1' })).toBeNull(),
);

test.each([
  ['A%00B%0A%E2%80%AEC', 'ABC'],
  ['100%', '100%'],
  ['%20', null],
  ['x'.repeat(5000), 'x'.repeat(64)],
  [`${'x'.repeat(63)}%F0%9F%8F%A8`, 'x'.repeat(63)],
])("a computer's name is short, plain text: %#", (stated, kept) =>
  expect(withKey(appAgent('0.2.0'), { 'x-app-computer': stated }).computer).toBe(kept),
);

test('what is no version is unknown', () =>
  expect(withKey(appAgent('0.2.0'), { 'x-app-version': '<b>9</b>' }).app_version).toBeNull());

test.each([
  ['0.9.0', '0.10.0', true],
  ['0.10.0', '0.10.0', false],
  ['0.10.0-beta.1', '0.10.0', true],
  ['0.1.0', 'newest', false],
])('%s is below %s: %s', (version, minimum, isBelow) =>
  expect(isBelowMinimum(version, { version: minimum, download_url: '' })).toBe(isBelow),
);
