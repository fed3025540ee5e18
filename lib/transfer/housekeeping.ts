import { MS_PER_HOUR, MS_PER_MINUTE } from '@/lib/common/clock';
import type { Job } from '@/lib/jobs/scheduler';
import { clearStaleLoads } from '@/lib/sites/store/archive-loads';
import { listOutdatedBaselines } from '@/lib/sites/store/baselines';
import { clearImport, discardImport, leftOverImports } from '@/lib/sites/store/imports';
import type { TransferContext } from './context';
import { recountBaseline } from './import/recount';

/** Work in progress is touched every second or so. */
const ABANDONED_AFTER_MS = 15 * MS_PER_MINUTE;
const PREVIEW_KEPT_MS = 24 * MS_PER_HOUR;

/** Finishes or removes what a crash left of imports and archives, and drops previews that nobody applied. */
async function tidyTransfers({ db, clock }: TransferContext): Promise<void> {
  const abandonedBefore = clock() - ABANDONED_AFTER_MS;
  for (const siteKey of await listOutdatedBaselines(db)) await recountBaseline(db, siteKey);
  for (const { key, state } of await leftOverImports(db, abandonedBefore, clock() - PREVIEW_KEPT_MS)) {
    await (state === 'undoing' ? clearImport : discardImport)(db, key);
  }
  await clearStaleLoads(db, abandonedBefore);
}

export function transferJob(context: TransferContext): Job {
  return { name: 'tidy-transfers', everyMs: MS_PER_MINUTE, run: () => tidyTransfers(context) };
}
