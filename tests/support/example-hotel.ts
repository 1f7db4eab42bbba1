import { afterAll } from 'vitest';
import { EXAMPLE_SITE, startExampleA } from './sentinelone.ts';
import type { TestServer } from './test-server.ts';

/** Gives a test server one scored hotel: example A, synced and linked. Await it at the top of a test file. */
export async function addExampleHotel({ admin, clock }: TestServer, code = 'A', fields = {}) {
  const vendor = await startExampleA(clock.now);
  afterAll(() => vendor.stop());

  const hotel = await admin.createHotel(code, fields);
  await admin.patch('/api/sentinelone/configuration/general', vendor.settings);
  await admin.sync('sentinelone');
  await admin.link('sentinelOne', EXAMPLE_SITE, hotel.name);
  return { hotel, vendor };
}
