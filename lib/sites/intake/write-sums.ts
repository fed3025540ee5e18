/** Decides, for each site of a commit, whether its sums are folded into the tables now or wait in the backlog. */
import type { SqlTransaction } from '@/lib/db/database';
import type { Tally } from '@/lib/sites/model/tally';
import type { BacklogRow } from '@/lib/sites/store/backlog-bytes';
import { takeBacklogRows } from '@/lib/sites/store/backlog-rows';
import { usesInbox } from '@/lib/sites/store/inbox';
import { writeTallies } from '@/lib/sites/store/tally';
import type { InboxWriter } from './inbox-writer';
import type { RunningCounts, RunningCountsKeeper } from './running-counts';

/** A commit of fewer messages means that the server keeps up, so it starts no backlog. */
export const MIN_BUSY_MESSAGES = 16;
/** Every report waits for a fold, whose time grows with the backlog's views and with its pages. */
export const MAX_BACKLOG_VIEWS = 50_000;
export const MAX_BACKLOG_PAGES = 3_000;
/** Shared out among the busy sites. Their pages' counts are held in memory. */
const ALL_SITES_PAGES = 300_000;
/** The same for rows that no inbox has merged, all of which the commits after a failed one must read again. */
const ALL_SITES_ROWS = 100_000;
/** Many sites can fall due together. */
const MAX_FOLDS_PER_COMMIT = 2;

export interface SiteSums {
  tally: Tally;
  /** With the tally's views in them. */
  counts: RunningCounts;
}

export type SumsWriter = (sql: SqlTransaction, sites: readonly SiteSums[], messages: number) => Promise<void>;

export function createSumsWriter(running: RunningCountsKeeper, inbox: InboxWriter): SumsWriter {
  return async (sql, sites, messages) => {
    const busySites = running.size() + sites.length;
    const maxPages = Math.min(MAX_BACKLOG_PAGES, ALL_SITES_PAGES / busySites);
    const maxRows = usesInbox(sql) ? Infinity : ALL_SITES_ROWS / busySites;
    const due: Tally[] = [];
    const direct: Tally[] = [];
    const rows: BacklogRow[] = [];
    for (const { tally, counts } of sites) {
      const { siteKey, site, pages } = counts;
      const isLong = site.backlogViews >= MAX_BACKLOG_VIEWS || pages.size >= maxPages || site.lastBatch >= maxRows;
      // A fold now would miss what is in the inbox.
      const isDue = isLong && !inbox.holds(siteKey);
      // Only a view starts a backlog, as other instances notice a fold by the change in the site's total of views.
      if (!site.backlogViews || (!site.lastBatch && messages < MIN_BUSY_MESSAGES)) direct.push(tally);
      else if (isDue && due.length < MAX_FOLDS_PER_COMMIT) due.push(tally);
      else {
        for (const slot of tally.slots) rows.push({ siteKey, batch: ++site.lastBatch, slot });
        running.keep(counts);
      }
    }
    await Promise.all(due.map((tally) => takeBacklogRows(sql, tally)));
    sql.commitWith(writeTallies(sql, [...due, ...direct]));
    sql.commitWith(inbox.add(sql, rows, messages));
  };
}
