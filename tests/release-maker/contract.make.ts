import { createHash } from 'node:crypto';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';
import { CHECKOUT, fixture, releasedHelper } from './checkout.ts';

test('openapi.json', async () => {
  const { serve } = await releasedHelper('server-process.ts');
  const folder = await temporaryFolder();
  // The demo has every route of a real server, and one of its own.
  const demo = await serve(['--demo', '--data', folder]);
  onTestFinished(() => demo.stop().then(() => removeFolder(folder)));

  const document = await demo.nobody.get('/openapi.json');
  expect(document.paths).toHaveProperty(['/v1/sign/demo']);
  const onePathPerLine = JSON.stringify(document).replaceAll(/"\/v1\/[^"]*":\{/g, '\n$&');
  await writeFile(fixture('openapi.json'), `${onePathPerLine}\n`);
});

test('migrations.sha256', async () => {
  const server = path.join(CHECKOUT, 'server');
  const files = (await readdir(server, { recursive: true })).filter((file) =>
    /migrations.+\.sql$/.test(file),
  );
  expect(files).not.toEqual([]);

  let lines = '';
  for (const file of files.toSorted()) {
    const hash = createHash('sha256').update(await readFile(path.join(server, file)));
    lines += `${hash.digest('hex')}  ${path.basename(file)}\n`;
  }
  await writeFile(fixture('migrations.sha256'), lines);
});
