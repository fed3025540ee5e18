import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decrypt, deriveKey, encrypt } from '@/lib/common/keys';

const key = deriveKey('a secret', 'one purpose');

test('any text comes back under its key, and under no other', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const encrypted = encrypt(key, text);
      expect(decrypt(key, encrypted)).toBe(text);
      expect(decrypt(deriveKey('a secret', 'another'), encrypted)).toBeNull();
      expect(encrypt(key, text)).not.toBe(encrypted);
    }),
  );
});

test('a changed or shortened text is refused', () => {
  const bytes = Buffer.from(encrypt(key, 'credentials'), 'base64url');
  for (let at = 0; at < bytes.length; at++) {
    const changed = Buffer.from(bytes);
    changed[at] ^= 1;
    expect(decrypt(key, changed.toString('base64url'))).toBeNull();
    expect(decrypt(key, bytes.subarray(0, at).toString('base64url'))).toBeNull();
  }
});
