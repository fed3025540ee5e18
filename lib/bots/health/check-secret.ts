import { addIncidents } from '@/lib/bots/store/sql/incidents';
import { listBots } from '@/lib/bots/store/sql/records';
import { OperatorError } from '@/lib/common/errors';
import { localDay } from '@/lib/common/local-time';
import type { Database } from '@/lib/db/database';
import { storeSettingOnce, writeSetting } from '@/lib/db/installation-settings';

export const FINGERPRINT_SETTING = 'hllSecretFingerprint';

/** Under a new secret every user counts again, so it takes the operator's word, and the day is marked. */
export async function checkSecret(db: Database, fingerprint: string, isConfirmed: boolean, now: number): Promise<void> {
  if ((await storeSettingOnce(db, FINGERPRINT_SETTING, fingerprint)) === fingerprint) return;
  if (!isConfirmed) {
    throw new OperatorError(
      'HLL_SECRET is not the one this database was used with, so every bot user would be counted again. ' +
        'Put the old one back, or start once with FOOTFALL_CONFIRM_NEW_SECRET=true.',
    );
  }
  for (const bot of await listBots(db)) {
    await db.transaction((sql) => addIncidents(sql, bot.id, 'secret_changed', [localDay(bot, now)]));
  }
  await writeSetting(db, FINGERPRINT_SETTING, fingerprint);
}
