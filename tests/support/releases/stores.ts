import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createPostgresqlDatabase, runOnPostgresql, startRedis } from '@/scripts/services';
import { releaseFiles, settingsAt } from './kept';
import { writeKeys } from './redis-keys';

/** A release's data folder, unpacked, with the settings that open it and what its users hold. */
export function keptSqlite(release: string) {
  const files = releaseFiles(release);
  const dataDir = files.unpackDataFolder(mkdtempSync(join(tmpdir(), 'footfall-release-')));
  return {
    env: { ...settingsAt(), FOOTFALL_DATA_DIR: dataDir },
    instance: files.recall('sqlite/instance'),
    dispose: () => rmSync(dataDir, { recursive: true }),
  };
}

/** The same for PostgreSQL, in a new database of the server at `serverUrl`, and a Redis of its own. */
export async function keptPostgresql(release: string, serverUrl: string) {
  const files = releaseFiles(release);
  const [url, redis] = [await createPostgresqlDatabase(serverUrl), await startRedis()];
  await runOnPostgresql(url, files.unpack('postgresql/dump.sql').toString());
  await writeKeys(redis.url, files.recall('postgresql/redis'));
  const instance = files.recall('postgresql/instance');
  return {
    env: { ...settingsAt(), DATABASE_URL: url, REDIS_URL: redis.url, HLL_SECRET: instance.hllSecret },
    instance,
    dispose: redis.dispose,
  };
}
