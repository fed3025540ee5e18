/**
 * The server key signs sessions, makes share links and encrypts alert credentials. It is random, so a bot's host, which
 * may be given HLL_SECRET, learns nothing of it. The database holds it encrypted under HLL_SECRET: instances that share
 * stores need no further setting, and the database alone reveals nothing. A copy in the data folder carries it over a
 * change of HLL_SECRET.
 */
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { OperatorError } from '@/lib/common/errors';
import { decrypt, deriveKey, encrypt } from '@/lib/common/keys';
import { hashSecret, newId, newSecret } from '@/lib/common/secrets';
import type { Database } from '@/lib/db/database';
import { deleteSettings, storeSettingOnce } from '@/lib/db/installation-settings';
import { serverKeyFile } from './data-dir';
import type { Settings } from './settings';

const SETTING_PREFIX = 'serverKey:';

const labelOf = (secret: string): string => hashSecret(deriveKey(secret, 'label')).slice(0, 16);

/** Each HLL_SECRET has a row of its own, so that a start with a new one overwrites nothing. */
const settingFor = (hllSecret: string): string => SETTING_PREFIX + labelOf(hllSecret);

/** Resolves to the key stored under this HLL_SECRET, which is `proposed` if there was none. */
export async function storeServerKey(db: Database, hllSecret: string, proposed: string): Promise<string> {
  const lock = deriveKey(hllSecret, 'server key');
  const name = settingFor(hllSecret);
  const stored = await storeSettingOnce(db, name, `${labelOf(proposed)}.${encrypt(lock, proposed)}`);
  const key = decrypt(lock, stored.split('.')[1] ?? '');
  if (!key) throw new OperatorError(`The row ${name} of the table Setting is damaged. Put it back from a backup.`);
  return key;
}

function readCopy(settings: Settings): string | undefined {
  try {
    return readFileSync(serverKeyFile(settings), 'utf8').trim();
  } catch {
    return undefined;
  }
}

function writeCopy(settings: Settings, key: string): void {
  try {
    const file = serverKeyFile(settings);
    const draft = `${file}.${newId()}`;
    writeFileSync(draft, `${key}\n`, { mode: 0o600, flush: true });
    renameSync(draft, file);
  } catch {
    // With PostgreSQL and HLL_SECRET set, an instance needs no folder that can be written to.
  }
}

export async function loadServerKey(db: Database, settings: Settings, hllSecret: string): Promise<string> {
  const copy = readCopy(settings);
  const key = await storeServerKey(db, hllSecret, copy || newSecret());
  if (key !== copy) writeCopy(settings, key);
  return key;
}

/** An HLL_SECRET that was replaced, perhaps because it leaked, must no longer open the key. */
export async function dropEarlierLocks(db: Database, hllSecret: string, key: string): Promise<void> {
  await deleteSettings(db, { name: SETTING_PREFIX, value: `${labelOf(key)}.` }, settingFor(hllSecret));
}
