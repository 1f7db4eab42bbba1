import { defineConfig } from '@playwright/test';

export default defineConfig({
  // Generous, since these only stop a test that hangs: speed is the benchmark's business.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  retries: 0,
  forbidOnly: true,
  globalSetup: './tests/browser/support/once-per-run.ts',
  reporter: 'list',
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'electron', testDir: 'tests/electron' },
  ],
});
