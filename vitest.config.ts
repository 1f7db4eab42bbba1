import { defineConfig } from 'vitest/config';

/** Generous, since these only stop a test that hangs: speed is the benchmark's business. */
const patience = { testTimeout: 120_000, hookTimeout: 180_000 };

const apiTestsOn = (database: 'embedded' | 'postgres') => ({
  test: {
    ...patience,
    name: `api-${database}`,
    include: ['tests/api/**/*.test.ts'],
    globalSetup: [`tests/support/${database}-setup.ts`],
  },
});

export default defineConfig({
  test: {
    projects: [
      { test: { ...patience, name: 'unit', include: ['tests/unit/**/*.test.ts'] } },
      apiTestsOn('embedded'),
      apiTestsOn('postgres'),
      {
        test: {
          ...patience,
          name: 'samples',
          include: ['tests/samples/**/*.test.ts'],
          globalSetup: ['tests/support/embedded-setup.ts'],
        },
      },
    ],
  },
});
