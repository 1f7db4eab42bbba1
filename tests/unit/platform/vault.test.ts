import { expect, test } from 'vitest';
import { createVault } from '#server/platform/secrets/vault.ts';

const vault = createVault('one key');

test('a sealed secret opens only with its key, for its use, and unaltered', () => {
  const sealed = vault.seal('clé secrète', 'https://vendor.example');
  const altered = Buffer.from(sealed, 'base64url').map((byte, index) => (index === 30 ? byte ^ 1 : byte));

  expect(vault.open(sealed, 'https://vendor.example')).toBe('clé secrète');
  expect(vault.open(sealed, 'https://other.example')).toBeNull();
  expect(createVault('another key').open(sealed, 'https://vendor.example')).toBeNull();
  expect(vault.open(Buffer.from(altered).toString('base64url'), 'https://vendor.example')).toBeNull();
});

test('equal secrets do not look equal once sealed', () => {
  expect(vault.seal('same', 'use')).not.toBe(vault.seal('same', 'use'));
});
test('whatever rests on the key is known to its rotation', () => {
  const sources = import.meta.glob('/server/**/*.ts', { eager: true, query: '?raw', import: 'default' });
  const users = Object.keys(sources).filter((file) => /vault\.(?:seal|fingerprint)\(/.test(sources[file]));
  // What lasts goes in a `sealed_…` column and its subject's sealed.ts. What is hashed is deleted in switch-key.ts.
  expect(users.toSorted()).toEqual([
    '/server/accounts/sign-in/codes.ts',
    '/server/accounts/single-sign-on/flow-cookie.ts',
    '/server/connectors/threatspikelabs/site-keys.ts',
    '/server/engine/sources/settings-store.ts',
    '/server/outputs/webhooks/secrets.ts',
  ]);
});
