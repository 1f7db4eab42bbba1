import { afterAll, expect, test } from 'vitest';
import { buildApp } from '#server/api/app.ts';
import { modulesFor } from '#server/host/modules.ts';
import { WEB_ROOT } from '#server/host/start.ts';
import { breaksBetween } from '#tests/support/openapi-breaks.ts';
import { RELEASES } from '#tests/support/releases.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const { nobody, services } = await startTestServer();

// The demo's routes without the rest of it, since starting a demo would invent a year of history.
const demoRoutes = modulesFor({ ...services.settings, demo: true }).flatMap(
  (module) => module.routes?.(services) ?? [],
);
const demo = await buildApp(services, demoRoutes, WEB_ROOT);
afterAll(() => demo.close());

test.each(RELEASES)('no route, parameter or field of $name has gone or narrowed', async ({ read }) => {
  const { paths } = await nobody.get('/openapi.json');
  const demoSignIn = (await demo.inject('/v1/openapi.json')).json().paths['/v1/sign/demo'];
  const today = { paths: { ...paths, '/v1/sign/demo': demoSignIn } };
  expect(breaksBetween(JSON.parse(read('openapi.json')), today)).toEqual([]);
});
