import { accessSync, constants, existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OperatorError } from '@/lib/common/errors';
import { newId, newSecret } from '@/lib/common/secrets';
import type { Settings } from './settings';

function inDataDir({ dataDir }: Settings, name: string): string {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`FOOTFALL_DATA_DIR: ${dataDir} is not a folder that can be written to (${code}).`);
  }
  return join(dataDir, name);
}

export function sqliteFile(settings: Settings): string {
  return inDataDir(settings, 'footfall.db');
}

export function hllSecretFile(settings: Settings): string {
  return inDataDir(settings, 'hll-secret');
}

export function serverKeyFile(settings: Settings): string {
  return inDataDir(settings, 'server-key');
}

/** HLL_SECRET, or the one generated at the first start. It is kept out of the database, which holds the sketches. */
export function loadHllSecret(settings: Settings): string {
  if (settings.hllSecret) return settings.hllSecret;
  const file = hllSecretFile(settings);
  if (!existsSync(file)) {
    // Linking is atomic and never overwrites, so two first starts agree and a crash leaves no half-written secret.
    const draft = `${file}.${newId()}`;
    writeFileSync(draft, `${newSecret()}\n`, { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, 'utf8').trim();
}
