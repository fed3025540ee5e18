import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { OperatorError } from '@/lib/common/errors';
import { newId } from '@/lib/common/secrets';
import type { Manifest } from '@/lib/transfer/dump/format';
import { withDump } from '@/lib/transfer/dump/read-dump';
import type { StoredFile } from '@/lib/transfer/files/stored-file';
import { holdingsOf, type Holdings } from '@/lib/transfer/store/holdings';
import { restoreRows } from '@/lib/transfer/store/restore';
import { hllSecretFile } from './data-dir';
import { openDatabase } from './open-database';
import { loadServerKey, storeServerKey } from './server-key';
import type { Settings } from './settings';

function secretIn(manifest: Manifest, { hllSecret, confirmNewSecret }: Settings): string {
  if (manifest.kind !== 'backup') {
    throw new OperatorError(
      `The file is an archive of one ${manifest.kind}, not a backup. Use footfall import for it.`,
    );
  }
  if (hllSecret && hllSecret !== manifest.hllSecret && !confirmNewSecret) {
    throw new OperatorError(
      'HLL_SECRET is not the one in the backup, so every bot user would be counted again. Nothing was changed. ' +
        'Unset it to take the backup’s, or set FOOTFALL_CONFIRM_NEW_SECRET=true.',
    );
  }
  return manifest.hllSecret;
}

function keepSecret(settings: Settings, secret: string): void {
  const file = hllSecretFile(settings);
  // The folder may also serve another database, whose secret is kept nowhere else.
  if (existsSync(file) && readFileSync(file, 'utf8').trim() !== secret)
    copyFileSync(file, `${file}.replaced-${newId()}`);
  writeFileSync(`${file}.new`, `${secret}\n`, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

/** Fills an empty instance from a backup. The stores are opened only once the whole file has proved sound. */
export function restoreInstance(settings: Settings, file: StoredFile): Promise<Holdings & { createdAt: string }> {
  return withDump(file, { accept: (manifest) => void secretIn(manifest, settings) }, async ({ manifest, rows }) => {
    const db = await openDatabase(settings, { isForRestore: true });
    try {
      await restoreRows(db, rows, () => {
        if (!settings.hllSecret) keepSecret(settings, secretIn(manifest, settings));
      });
      // Only now are both secrets at hand, should the server be about to run with another than the backup's.
      const serverKey = await loadServerKey(db, settings, secretIn(manifest, settings));
      if (settings.hllSecret) await storeServerKey(db, settings.hllSecret, serverKey);
      return { ...(await holdingsOf(db)), createdAt: manifest.createdAt };
    } finally {
      await db.close();
    }
  });
}
