import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** 256 bits for one purpose, as base64url. It is never a bot user's pseudonym, as no bot id holds a space. */
export function deriveKey(secret: string, purpose: string): string {
  return createHmac('sha256', secret).update(`footfall ${purpose}`).digest('base64url');
}

/** `key` is from `deriveKey`. Gives base64url of the nonce, the tag and the encrypted text. */
export function encrypt(key: string, text: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'base64url'), nonce);
  const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64url');
}

/** Null where the key is another, or the text was changed. */
export function decrypt(key: string, encrypted: string): string | null {
  const bytes = Buffer.from(encrypted, 'base64url');
  const bodyAt = NONCE_BYTES + TAG_BYTES;
  try {
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'base64url'), nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, bodyAt));
    return Buffer.concat([decipher.update(bytes.subarray(bodyAt)), decipher.final()]).toString();
  } catch {
    return null;
  }
}
