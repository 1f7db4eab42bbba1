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
