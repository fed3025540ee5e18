import { MS_PER_MINUTE, type Clock } from '@/lib/common/clock';
import { localDay } from '@/lib/common/local-time';
import { createBufferedCounts } from '@/lib/db/buffered-counts';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';
import { addSiteRefusals, type SiteRefusalCount } from '@/lib/sites/store/refusals';
import type { BatchWriter, GroupCommit } from './group-commit';

const WRITE_AFTER_MS = 1_000;

/** Tells owners why reports are refused. */
export interface SiteRefusalLog {
  note(site: Site, refusal: SiteRefusal): void;
  flush(): Promise<void>;
}

const writeCounts: BatchWriter<SiteRefusalCount, undefined> = async (sql, counts) => {
  await addSiteRefusals(sql, counts);
  return [];
};

export function createSiteRefusalLog(commits: GroupCommit, clock: Clock): SiteRefusalLog {
  const buffer = createBufferedCounts<SiteRefusalCount>(WRITE_AFTER_MS, async (counts) => {
    const results = await Promise.all(counts.map((count) => commits.submit(writeCounts, count)));
    return counts.filter((_, index) => results[index]?.reason === 'overloaded');
  });
  return {
    note(site, { reason, details }) {
      const now = clock();
      const day = localDay(site, now);
      const lastAt = now - (now % MS_PER_MINUTE);
      buffer.add(`${site.key} ${day} ${reason}`, { site, day, reason, count: 1, lastAt, host: details.host ?? null });
    },
    flush: buffer.flush,
  };
}
