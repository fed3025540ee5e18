/** Everything that is made from HLL_SECRET. */
import { createHmac, createSecretKey } from 'node:crypto';
import { FINGERPRINT_TEXT } from '@/sdk/src/read-update';

export interface Hasher {
  /** Tells two secrets apart without revealing either. */
  fingerprint: string;
  pseudonym(botId: string, user: string): string;
  /** 96 bits, which no two of a bot's events share in two days. */
  eventHash(botId: string, eventId: string): string;
}

export function createHasher(secret: string): Hasher {
  const key = createSecretKey(Buffer.from(secret));
  const hash = (text: string, encoding: 'hex' | 'base64url'): string =>
    createHmac('sha256', key).update(text).digest(encoding);
  return {
    fingerprint: hash(FINGERPRINT_TEXT, 'hex').slice(0, 16),
    pseudonym: (botId, user) => hash(`${botId}|${user}`, 'hex'),
    // No bot id holds a colon, so this is never the text of a pseudonym.
    eventHash: (botId, eventId) => hash(`event:${botId}|${eventId}`, 'base64url').slice(0, 16),
  };
}
