// Makes a release's fixtures with that release's own code. See docs/api.md.
import path from 'node:path';
import { defineConfig } from 'vitest/config';

const checkout = process.env.RELEASE_CHECKOUT;
if (!checkout) throw new Error('Set RELEASE_CHECKOUT to a built checkout of the release.');

export default defineConfig({
  test: {
    include: ['tests/release-maker/*.make.ts'],
    globalSetup: [path.resolve(checkout, 'tests/support/postgres-setup.ts')],
    testTimeout: 600_000,
  },
});
