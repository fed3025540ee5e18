/** The counts of visible counters and badges, which must agree with the replies to reports. */
import { isRefusal } from '@/lib/common/refusal';
import { RequestError } from '@/lib/common/errors';
import type { Database } from '@/lib/db/database';
import type { Counts } from '@/lib/protocol/counts';
import { statusOf } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';
import { countsOf, readCounts, type CurrentPage } from '@/lib/sites/store/visible-counts';
import type { BatchWriter, GroupCommit } from './group-commit';
import type { RunningCounts, RunningCountsKeeper } from './running-counts';

/** The eight counts for each of `hashes`, in order, without counting. */
export type CountsReader = (site: Site, day: number, hashes: readonly number[]) => Promise<Counts[]>;

interface Question {
  site: Site;
  day: number;
  hashes: readonly number[];
}

export function createCountsReader(db: Database, commits: GroupCommit, running: RunningCountsKeeper): CountsReader {
  const answer: BatchWriter<Question, Counts[]> = async (sql, questions) => {
    const wanted = questions.flatMap(({ site, day, hashes }) => hashes.map((hash) => ({ site, day, hash })));
    const found = await running.take(sql, wanted);
    for (const counts of found.values()) if (counts.site.backlogViews) running.keep(counts);
    return questions.map(({ site, hashes }) => {
      const counts = found.get(site.key) as RunningCounts;
      return hashes.map((hash) => countsOf(counts.site, counts.pages.get(hash) as CurrentPage));
    });
  };

  return async (site, day, hashes) => {
    // Only under the site's lock can a backlog be read together with the tables, so such a question joins a commit.
    const counts =
      (await readCounts(db, site.key, day, hashes)) ?? (await commits.submit(answer, { site, day, hashes }));
    if (!isRefusal(counts)) return counts;
    throw new RequestError(statusOf(counts), counts.reason, counts.message, counts.details.retryAfterSeconds);
  };
}
