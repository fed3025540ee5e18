import { MS_PER_HOUR, MS_PER_MINUTE } from '@/lib/common/clock';
import type { Job } from '@/lib/jobs/scheduler';
import type { TransferContext } from './context';
import { clearStaleLoads } from './archive/site-loading';
import { settle } from './import/settle';
import { clearImport, discardImport } from './import/staging';

/** Work in progress is touched every second or so. */
const ABANDONED_AFTER_MS = 15 * MS_PER_MINUTE;
const PREVIEW_KEPT_MS = 24 * MS_PER_HOUR;

/** Finishes or removes what a crash left of imports and archives, and drops previews that nobody applied. */
async function tidyTransfers(context: TransferContext): Promise<void> {
  const { db, clock } = context;
  const abandonedBefore = clock() - ABANDONED_AFTER_MS;
  const unsettled = await db.query<{ siteKey: number }>(
    `SELECT "siteKey" FROM "SiteCarried"
     WHERE "revision" <> "settledRevision" AND "siteKey" IN (SELECT "key" FROM "Site")`,
  );
  for (const { siteKey } of unsettled) await settle(db, siteKey);

  const left = await db.query<{ key: number; state: string }>(
    `SELECT "key", "state" FROM "Import"
     WHERE "state" IN ('discarded', 'undoing') OR "state" = 'reading' AND "touchedAt" < ?
       OR "state" = 'preview' AND "touchedAt" < ?`,
    [abandonedBefore, clock() - PREVIEW_KEPT_MS],
  );
  for (const { key, state } of left) await (state === 'undoing' ? clearImport : discardImport)(context, key);
  await clearStaleLoads(db, abandonedBefore);
}

export function transferJob(context: TransferContext): Job {
  return { name: 'tidy-transfers', everyMs: MS_PER_MINUTE, run: () => tidyTransfers(context) };
}
