import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Every use of the secret key. */
export interface Vault {
  /** Encrypts a secret for one use, such as the origin that it is sent to. */
  seal(secret: string, boundTo: string): string;
  /** Null when it was sealed for another use or with another key. */
  open(sealed: string, boundTo: string): string | null;
  /** A keyed hash, for values so short that a plain hash could be brute-forced. */
  fingerprint(value: string): string;
  /** Tells keys apart without revealing them. */
  keyCheck: string;
}

export function createVault(secretKey: string): Vault {
  const keyFor = (use: string) => Buffer.from(hkdfSync('sha256', secretKey, 'hotel-posture', use, 32));
  const sealingKey = keyFor('sealing');
  const hashingKey = keyFor('hashing');

  return {
    keyCheck: keyFor('check').toString('base64url'),
    fingerprint: (value) => createHmac('sha256', hashingKey).update(value).digest('base64url'),

    seal(secret, boundTo) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, sealingKey, nonce).setAAD(Buffer.from(boundTo));
      const encrypted = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
      return Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString('base64url');
    },

    open(sealed, boundTo) {
      const bytes = Buffer.from(sealed, 'base64url');
      const tagEnd = NONCE_BYTES + TAG_BYTES;
      try {
        const nonce = bytes.subarray(0, NONCE_BYTES);
        const decipher = createDecipheriv(CIPHER, sealingKey, nonce, { authTagLength: TAG_BYTES });
        decipher.setAAD(Buffer.from(boundTo)).setAuthTag(bytes.subarray(NONCE_BYTES, tagEnd));
        return Buffer.concat([decipher.update(bytes.subarray(tagEnd)), decipher.final()]).toString('utf8');
      } catch {
        return null;
      }
    },
  };
}
