import { localTime } from '@/lib/common/calendar';
import { MS_PER_MINUTE, type Clock } from '@/lib/common/clock';
import { isStoreError } from '@/lib/common/errors';
import type { Site } from '@/lib/sites/model/site';
import type { BatchWriter, GroupCommit } from './group-commit';
import { isRefusal, type Refusal, type RefusalReason } from '@/lib/sites/model/refusal';

const WRITE_AFTER_MS = 1_000;

interface RefusalSum {
  site: Site;
  day: number;
  reason: RefusalReason;
  count: number;
  lastAt: number;
  host: string | null;
}

export interface RefusalLog {
  note(site: Site, refusal: Refusal): void;
  flush(): Promise<void>;
}

const writeSums: BatchWriter<RefusalSum, void> = async (sql, sums) => {
  for (const { site, day, reason, count, lastAt, host } of sums) {
    await sql.run(
      `INSERT INTO "RefusalDay" ("siteKey", "day", "reason", "count", "lastAt", "host") VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT ("siteKey", "day", "reason") DO UPDATE
       SET "count" = "RefusalDay"."count" + excluded."count", "lastAt" = excluded."lastAt", "host" = excluded."host"`,
      [site.key, day, reason, count, lastAt, host],
    );
  }
  return [];
};

/** Tells owners why reports are refused. Sums are written a second later, so that a flood of refusals costs little. */
export function createRefusalLog(commits: GroupCommit, clock: Clock): RefusalLog {
  const sums = new Map<string, RefusalSum>();
  let timer: NodeJS.Timeout | undefined;

  function add(sum: RefusalSum): void {
    const key = `${sum.site.key} ${sum.day} ${sum.reason}`;
    sums.set(key, { ...sum, count: sum.count + (sums.get(key)?.count ?? 0) });
    timer ??= setTimeout(() => void flush(), WRITE_AFTER_MS).unref();
  }

  /** What surely was not written is kept, so that the refusals of an outage show once it is over. */
  async function write(sum: RefusalSum): Promise<void> {
    const isUnwritten = await commits.submit(writeSums, sum).then(
      (result) => isRefusal(result) && result.reason === 'overloaded',
      (error: unknown) => isStoreError(error) && error.outcome === 'nothing-written',
    );
    if (isUnwritten) add(sum);
  }

  async function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    const taken = [...sums.values()];
    sums.clear();
    await Promise.all(taken.map(write));
  }

  return {
    note(site, { reason, details }) {
      const now = clock();
      const { day } = localTime(now, site.timeZone);
      add({ site, day, reason, count: 1, lastAt: now - (now % MS_PER_MINUTE), host: details.host ?? null });
    },
    flush,
  };
}
