import { test as base, expect, type Page } from '@playwright/test';
import type { User } from '#contract/calls/users.ts';
import type { ApiClient } from '#tests/support/api-client.ts';
import { chromiumOptions } from './chromium.ts';
import { oncePerRun, startOwnServer } from './once-per-run.ts';
import { watchPageFaults } from './page-faults.ts';
import { letToastsLeave } from './toasts.ts';

export { expect };

type Server = Awaited<ReturnType<typeof startOwnServer>>;

/** Chromium with no server. A test fails on any uncaught error, console error or policy violation. */
export const browserTest = base.extend<
  { pageFaults: Awaited<ReturnType<typeof watchPageFaults>> },
  { serverFor: (file: string, env: object) => Promise<Server> }
>({
  launchOptions: [chromiumOptions, { scope: 'worker' }],
  viewport: { width: 1440, height: 900 },
  contextOptions: { reducedMotion: 'reduce' },
  timezoneId: 'UTC',
  actionTimeout: 30_000,

  page: async ({ page }, use) => {
    await letToastsLeave(page);
    await use(page);
  },

  pageFaults: [
    async ({ context }, use) => {
      const faults = await watchPageFaults(context);
      await use(faults);
      expect(faults.unexpected(), 'errors in the page').toEqual([]);
    },
    { auto: true },
  ],

  // Playwright has no scope for a file, so a worker keeps one server and replaces it when the file changes.
  serverFor: [
    async ({}, use) => {
      let current: { key: string; server: Server } | undefined;
      await use(async (file, env) => {
        const key = JSON.stringify([file, env]);
        if (current?.key !== key) {
          const [server] = await Promise.all([startOwnServer(env), current?.server.stop()]);
          current = { key, server };
        }
        return current.server;
      });
      await current?.server.stop();
    },
    { scope: 'worker' },
  ],
});

/** Calls the server as the page's browser would, so that the session cookie lands in it. */
async function openSession(page: Page, path: string, fields: object) {
  await expect(await page.request.post(`/v1${path}`, { data: { ...fields, cookie: true } })).toBeOK();
}

async function signInByCode(page: Page, server: Server, email: string) {
  const code = await server.codeAfter(email, () => server.nobody.post('/sign/code', { email }));
  await openSession(page, '/sign/verify', { email, code });
}

let usersMade = 0;

/** Adds a normal user of all hotels, unless `fields` says otherwise. */
export async function addUser(api: ApiClient, fields: Partial<User> = {}): Promise<User> {
  const email = `user${++usersMade}@example.com`;
  return (await api.post('/users', { firstname: 'Sam', lastname: 'Sample', email, ...fields })).user;
}

/** Each spec file has a server of its own, which starts with one admin and nothing else. */
export const test = browserTest.extend<{
  /** Settings for the file's server: `test.use({ serverEnv })`. */
  serverEnv: Record<string, string>;
  server: Server;
  /** The admin's client, for seeding and checking. */
  api: ApiClient;
  /** The test's `page`, signed in as the admin. */
  adminPage: Page;
  /** Signs a page in as a new user: see `addUser`. */
  signIn: (page: Page, fields?: Partial<User>) => Promise<User>;
}>({
  serverEnv: [{}, { option: true }],
  server: async ({ serverFor, serverEnv }, use, { file }) => use(await serverFor(file, serverEnv)),
  baseURL: ({ server }, use) => use(server.url),
  api: ({ server }, use) => use(server.admin),

  adminPage: async ({ page, server }, use) => {
    await signInByCode(page, server, server.adminEmail);
    await use(page);
  },
  signIn: ({ server }, use) =>
    use(async (page, fields) => {
      const user = await addUser(server.admin, fields);
      await signInByCode(page, server, user.email);
      return user;
    }),
});

const demoPageOf =
  (role: string) =>
  async ({ page }, use) => {
    await openSession(page, '/sign/demo', { role });
    await use(page);
  };

/** All specs share one demo server, so these tests must change nothing on it. */
export const demoTest = browserTest.extend<{ adminPage: Page; managerPage: Page }>({
  baseURL: async ({}, use) => use(await oncePerRun('demoUrl')),
  adminPage: demoPageOf('admin'),
  managerPage: demoPageOf('manager'),
});
