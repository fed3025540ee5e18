/**
 * `npm run backup-fixture` writes a small backup of made-up data, named after the latest migration. The tests restore
 * every such file, so add one with each released migration, and never remake one that was released.
 */
import { mkdirSync } from 'node:fs';
import { migrations } from '@/lib/db/generated/migrations';
import { backUp } from '@/lib/transfer/backup/back-up';
import { openApp } from './app';
import { fillInstance } from './filled-instance';

const FOLDER = 'tests/fixtures/backups';
const HLL_SECRET = 'the secret of a test fixture';

const path = `${FOLDER}/${migrations.at(-1)?.name}.ndjson.gz`;
const app = await openApp({ env: { HLL_SECRET } });
try {
  await fillInstance(app);
  mkdirSync(FOLDER, { recursive: true });
  await backUp(app.runtime, HLL_SECRET, path);
  console.log(`Wrote ${path}.`);
} finally {
  await app.close();
}
