import { listBots } from '@/lib/bots/store/sql/records';
import { isStoreError } from '@/lib/common/errors';
import { hllSecretFile } from '@/lib/server/data-dir';
import { restoreInstance } from '@/lib/server/restore-instance';
import { createRuntime } from '@/lib/server/runtime';
import { readSettings, type Settings } from '@/lib/server/settings';
import { withFile } from '@/lib/transfer/files/stored-file';
import { describeHoldings } from '@/lib/transfer/store/holdings';
import type { Command } from './command';
import { openOperand } from './files';

/** The server would do this at each bot's first event. Done now, a wrong address shows while someone is watching. */
async function fillRedis(settings: Settings): Promise<void> {
  const { db, bots, close } = await createRuntime(settings);
  try {
    for (const { id } of await listBots(db)) await bots.save(id);
    console.log('Redis has the bots’ sketches.');
  } catch (error) {
    if (!isStoreError(error)) throw error;
    console.error('Redis did not answer. Nothing is lost: the server fills it from the database once it does.');
  } finally {
    await close();
  }
}

export const command: Command = {
  summary: 'Fill an empty instance from a backup, on whichever stores the settings name',
  operands: ['file'],
  async run({ operands: [path = ''] }) {
    const settings = readSettings();
    const restored = await withFile(openOperand(path), (file) => restoreInstance(settings, file));
    const store = settings.databaseUrl ? 'PostgreSQL' : settings.dataDir;
    console.log(`Restored ${describeHoldings(restored)}, as of ${restored.createdAt}, into ${store}.`);
    if (settings.redis) await fillRedis(settings);
    if (settings.databaseUrl && !settings.hllSecret) {
      console.log(`Instances that share these stores need HLL_SECRET set to the text in ${hllSecretFile(settings)}.`);
    }
    console.log('Start Footfall now. If it is running already, restart it.');
  },
};
