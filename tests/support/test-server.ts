import { afterAll, inject, onTestFinished, vi } from 'vitest';
import { ensureAdmin } from '#server/accounts/first-admin.ts';
import { issueToken } from '#server/accounts/tokens/tokens.ts';
import { startServer } from '#server/host/start.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { DEFAULT_POLICY } from '#server/platform/vendor-http/policy.ts';
import { apiClient } from './api-client.ts';
import { testClock } from './clock.ts';
import { createTestDatabase } from './test-database.ts';

export const ADMIN_EMAIL = 'admin@example.com';

/** Long enough for tests that move the clock by years. */
const TOKEN_LIFE_DAYS = 3650;

/**
 * The real server in this process, on a database of its own, with a clock that stands still and no job that
 * runs unasked. Await it at the top of a test file: it stops after that file's tests.
 */
export async function startTestServer({
  env = {},
  now = undefined as string | undefined,
  httpPolicy = {},
  database = undefined as Awaited<ReturnType<typeof createTestDatabase>> | undefined,
} = {}) {
  database ??= await createTestDatabase(inject('template'));
  const clock = testClock(now);
  const logLines: string[] = [];
  const shownCodes = new Map<string, string>();
  const options = {
    settings: readSettings({ ...database.env, ...env }, { data: database.dataDir, port: '0' }),
    clock,
    log: createLogger('debug', { write: (line) => keepLine(logLines, line) }),
    httpPolicy: { ...DEFAULT_POLICY, backoffMs: 1, longestWaitMs: 5, ...httpPolicy },
    onSignInCode: (email, code) => void shownCodes.set(email, code),
    schedules: false,
  };

  let running = await startServer(options);
  afterAll(async () => {
    await running.stop();
    await database.remove();
  });

  const clientWith = (token?: string) => apiClient(() => running.url, token);
  async function clientFor(userId: number) {
    const request = { userId, kind: 'session', name: 'Test', lifeInDays: TOKEN_LIFE_DAYS } as const;
    return clientWith((await issueToken(running.services, request)).token);
  }
  const waitForJob = (name: string) =>
    vi.waitUntil(async () => !(await running.services.jobs.isPending(name)), {
      timeout: 100_000,
      interval: 25,
    });
  const firstAdmin = await ensureAdmin(running.services, {
    email: ADMIN_EMAIL,
    firstname: 'Ada',
    lastname: 'Admin',
  });
  const admin = await clientFor(firstAdmin.id);
  let usersMade = 0;

  return {
    clock,
    database,
    options,
    logLines,
    /** The last sign-in code for each address, when there is no mail server. */
    shownCodes,
    admin,
    nobody: clientWith(),
    clientWith,
    waitForJob,
    /** Signs a user in anew, by their pid. */
    clientFor,
    get url() {
      return running.url;
    },
    get services() {
      return running.services;
    },

    /** Creates a user, normal unless `fields` says otherwise, and gives a client signed in as them. */
    async userOf(propertyRights: string, fields = {}) {
      const person = { firstname: 'Test', lastname: 'User', email: `user${++usersMade}@example.com` };
      const { user } = await admin.post('/users', { ...person, property_rights: propertyRights, ...fields });
      return { ...(await clientFor(user.id)), user };
    },

    /** Until the current test ends, so that it need not wait long for a vendor that hangs. */
    shortenVendorTimeout() {
      const { httpPolicy } = running.services;
      const { timeoutMs } = httpPolicy;
      onTestFinished(() => void (httpPolicy.timeoutMs = timeoutMs));
      httpPolicy.timeoutMs = 300;
    },

    async runJob(name: string) {
      await running.services.jobs.request(name);
      await waitForJob(name);
    },

    /** `whileDown` runs between the stop and the start. */
    async restart(whileDown = async () => {}) {
      await running.stop();
      try {
        await whileDown();
      } finally {
        running = await startServer(options);
      }
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

/** An unexpected error answers with no details, so they are shown here. */
function keepLine(lines: string[], line: string) {
  lines.push(line);
  const { err, level } = JSON.parse(line);
  if (err?.stack && ['warn', 'error'].includes(level) && err.name !== 'Failure') console.error(err.stack);
}
