import { existsSync } from 'node:fs';
import { FINGERPRINT_SETTING } from '@/lib/bots/health/check-secret';
import { OperatorError } from '@/lib/common/errors';
import { readSetting } from '@/lib/db/installation-settings';
import { hllSecretFile, sqliteFile } from './data-dir';
import { createRuntime, type Runtime } from './runtime';
import type { Settings } from './settings';

/** False where opening the database would make a new one. */
export function hasDatabase(settings: Settings): boolean {
  return Boolean(settings.databaseUrl) || (existsSync(settings.dataDir) && existsSync(sqliteFile(settings)));
}

/** A command run in the wrong folder would otherwise make a new, empty instance there, and work on that. */
export function checkInstanceExists(settings: Settings): void {
  const { dataDir, hllSecret } = settings;
  const advice = 'Run this with the server’s settings: in its folder, or with its FOOTFALL_DATA_DIR.';
  if (!hasDatabase(settings)) throw new OperatorError(`There is no Footfall data in ${dataDir}. ${advice}`);
  if (!hllSecret && !(existsSync(dataDir) && existsSync(hllSecretFile(settings))))
    throw new OperatorError(`HLL_SECRET is not set, nor kept in ${dataDir}. ${advice}`);
}

/** Runs `work` on the configured stores, having made sure that the secret is the one they were used with. */
export async function withInstance<Result>(
  settings: Settings,
  work: (runtime: Runtime) => Promise<Result>,
): Promise<Result> {
  const runtime = await createRuntime(settings);
  try {
    const fingerprint = await readSetting(runtime.db, FINGERPRINT_SETTING);
    if (fingerprint !== null && fingerprint !== runtime.bots.fingerprint) {
      throw new OperatorError(
        'HLL_SECRET is not the one this database is used with. Run this with the server’s settings.',
      );
    }
    return await work(runtime);
  } finally {
    await runtime.close();
  }
}
