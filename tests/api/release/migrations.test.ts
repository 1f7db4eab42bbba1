import { createHash } from 'node:crypto';
import path from 'node:path';
import { expect, test } from 'vitest';
import { RELEASES } from '#tests/support/releases.ts';

const files = import.meta.glob<string>('/server/**/migrations/*.sql', {
  eager: true,
  query: '?raw',
  import: 'default',
});

// Git may check a file out with Windows line ends.
const hashOf = (script: string) => createHash('sha256').update(script.replaceAll('\r\n', '\n')).digest('hex');

test.each(RELEASES)('the migrations of $name are unchanged, and new ones come after them', ({ read }) => {
  const released = read('migrations.sha256').trim().split(/\r?\n/);
  const today = Object.entries(files)
    .map(([file, script]) => ({ name: path.basename(file), hash: hashOf(script) }))
    .toSorted((one, other) => one.name.localeCompare(other.name))
    .map(({ name, hash }) => `${hash}  ${name}`);
  expect(today.slice(0, released.length)).toEqual(released);
});
