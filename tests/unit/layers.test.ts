import { expect, test } from 'vitest';
import { layerFaults } from '#tests/support/layers.ts';

test('no server file imports from a higher layer, and no folders form a cycle', () => {
  const sources = import.meta.glob(['/server/**/*.ts', '!/server/vite.config.ts'], {
    eager: true,
    query: '?raw',
    import: 'default',
  });
  expect(Object.keys(sources)).toContain('/server/host/start.ts');
  expect(layerFaults(sources)).toEqual([]);
});

test.each([
  "import { a } from '#server/engine/sites/a.ts';",
  "import type { A } from '../../engine/sites/a.ts';",
  "export * from '#server/engine/sites/a.ts';",
  "await import('#server/engine/sites/a.ts');",
  "declare module '#server/engine/sites/a.ts' {}",
])('the check refuses %s in a lower layer', (source) => {
  expect(layerFaults({ '/server/api/http/b.ts': source })).toEqual([
    '/server/api/http/b.ts imports upward: /server/engine/sites/a.ts',
  ]);
  expect(layerFaults({ '/server/features/fixes/b.ts': source })).toEqual([]);
});

test('the check refuses a cycle between folders whose files form none', () => {
  expect(
    layerFaults({
      '/server/engine/sites/a.ts': "import '../weights/a.ts';",
      '/server/engine/weights/b.ts': "import '../services.ts';",
      '/server/engine/services.ts': "import './sites/b.ts';",
    }),
  ).toEqual(['cycle: engine/sites → engine/weights → engine/services.ts → engine/sites']);
});

test('the check refuses a folder outside the layers', () => {
  expect(layerFaults({ '/server/misc/a.ts': '' })).toEqual(['/server/misc/a.ts is in no layer']);
});
