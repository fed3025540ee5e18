import { setTimeout as sleep } from 'node:timers/promises';
import type { Site } from '@/lib/sites/model/site';
import { foldBacklog } from '@/lib/sites/store/backlog';
import type { BatchWriter, GroupCommit } from './group-commit';

/** A smaller batch has too few rows to save, and its sums would say too much about single visits. */
export const MIN_DEFERRED_VIEWS = 16;
/** Views in large batches, never a second apart, before the load counts as heavy. */
export const HEAVY_LOAD_VIEWS = 1_000;
const FOLD_EVERY_MS = 1_000;
const PAUSE_MS = 50;

/** Decides when histograms go to the backlog, and has it folded every second and as soon as the load pauses. */
export interface BacklogKeeper {
  /** Whether the histograms of this many views of a site, about to be written, should go to the backlog. */
  defers(site: Site, views: number): boolean;
  /** If the load has just ended, waits for the last fold, so that whoever asks next sees every figure complete. */
  waitForFold(): Promise<void>;
  /** Folds now. Never rejects: what fails stays in the backlog, for the scheduled job. */
  fold(): Promise<void>;
}

const foldSites: BatchWriter<{ site: Site }, void> = async (sql, items) => {
  for (const { site } of items) await foldBacklog(sql, site.key);
  return [];
};

export function createBacklogKeeper(commits: GroupCommit): BacklogKeeper {
  const waiting = new Map<number, Site>();
  let viewsInBurst = 0;
  let burstEndsAt = 0;
  let foldedAt = 0;
  let folding: Promise<unknown> | undefined;
  let pause: NodeJS.Timeout | undefined;

  async function fold(): Promise<void> {
    foldedAt = performance.now();
    const folds = [...waiting.values()].map((site) => commits.submit(foldSites, { site }));
    waiting.clear();
    await (folding = Promise.allSettled([folding, ...folds]).then(() => {}));
  }

  function onPause(): void {
    pause = undefined;
    void fold();
  }

  return {
    defers(site, views) {
      if (views < MIN_DEFERRED_VIEWS) return false;
      const now = performance.now();
      viewsInBurst = views + (now < burstEndsAt ? viewsInBurst : 0);
      burstEndsAt = now + FOLD_EVERY_MS;
      if (viewsInBurst < HEAVY_LOAD_VIEWS) return false;
      pause = pause?.refresh() ?? setTimeout(onPause, PAUSE_MS).unref();
      waiting.set(site.key, site);
      if (now - foldedAt > FOLD_EVERY_MS) void fold();
      return true;
    },
    async waitForFold() {
      if (waiting.size) await sleep(PAUSE_MS + 1);
      await folding;
    },
    fold,
  };
}
