/** Everything that is made from HLL_SECRET. */
import { createHmac, createSecretKey } from 'node:crypto';
import { OperatorError } from '@/lib/common/errors';
import type { Database } from '@/lib/db/database';
import { settleSetting, writeSetting } from '@/lib/db/installation-settings';
import { FINGERPRINT_TEXT } from '@/sdk/src/read-update';
import { listBots } from './store/sql/records';
import { addNotes } from './store/sql/rows';
import { botDay } from './local-time';

export const FINGERPRINT_SETTING = 'hllSecretFingerprint';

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

/** Under a new secret every user counts again, so it takes the operator's word, and the day is marked. */
export async function checkSecret(db: Database, fingerprint: string, isConfirmed: boolean, now: number): Promise<void> {
  if ((await settleSetting(db, FINGERPRINT_SETTING, fingerprint)) === fingerprint) return;
  if (!isConfirmed) {
    throw new OperatorError(
      'HLL_SECRET is not the one this database was used with, so every bot user would be counted again. ' +
        'Put the old one back, or start once with FOOTFALL_CONFIRM_NEW_SECRET=true.',
    );
  }
  for (const bot of await listBots(db)) {
    await db.transaction((sql) => addNotes(sql, bot.id, 'secret_changed', [botDay(bot, now)]));
  }
  await writeSetting(db, FINGERPRINT_SETTING, fingerprint);
}
