/** Writes a commit's views, reading and vitals, as one tally for each site. */
import { entryOf } from '@/lib/common/lists';
import type { SqlTransaction } from '@/lib/db/database';
import type { Counts } from '@/lib/protocol/counts';
import { OTHER_PAGES, type PageView } from '@/lib/sites/model/counters';
import { goalHashes } from '@/lib/sites/model/goals';
import type { Site } from '@/lib/sites/model/site';
import { Tally, type PageSums } from '@/lib/sites/model/tally';
import { countsOf, type CurrentPage } from '@/lib/sites/store/visible-counts';
import type { BatchWriter } from './group-commit';
import { limitPages } from './page-limit';
import { advancePage, advanceSite, type RunningCountsKeeper, type WantedPage } from './running-counts';
import type { SiteSums, SumsWriter } from './write-sums';

export interface ViewMessage extends WantedPage {
  view: PageView;
}

export type SumsMessage = WantedPage & PageSums;

type Message = ViewMessage | SumsMessage;

export interface CountedView {
  /** This view included. Only for a site with `publicCounts`. */
  counts: Counts | undefined;
  wantName: boolean;
  keepArrival: boolean;
}

/** How many of the messages, from the first on, come before any of their sites' midnights. */
function lengthWithinOneDay(messages: Message[]): number {
  const days = new Map<number, number>();
  const end = messages.findIndex(({ site, day }) => entryOf(days, site.key, () => day) !== day);
  return end < 0 ? messages.length : end;
}

/** Adds the view to the tally, and to the counts that its reply and those after it show. */
function countView(
  { tally, counts }: SiteSums,
  { site, hash, view }: ViewMessage,
  newPagesPerDay: number,
): CountedView {
  const { site: current, pages } = counts;
  const page = pages.get(hash) as CurrentPage;
  // A page that the owner has named or made a goal is a real one, so a flood of made-up hashes cannot crowd it out.
  const isNew = !page.isCounted && !page.hasName && !goalHashes(site).has(hash);
  const isOverCap = isNew && current.newPagesToday >= newPagesPerDay;
  // Both are set either way, as a batch is written again where one of its sites has just been deleted.
  view.hash = isOverCap ? OTHER_PAGES : hash;
  view.isNewPage = isNew && !isOverCap;
  tally.add(view);
  advanceSite(current, view);
  if (!isOverCap) advancePage(page, view);
  return {
    counts: site.publicCounts ? countsOf(current, page) : undefined,
    wantName: site.learnPaths && !page.hasName && !page.isNameRefused && !isOverCap,
    keepArrival: site.arrivalDays > 0,
  };
}

/** Only the messages about a page that has neither a view nor a name need ask the database for room. */
async function countSums(
  sql: SqlTransaction,
  messages: SumsMessage[],
  sumsOf: (site: Site) => SiteSums,
): Promise<void> {
  const early: SumsMessage[] = [];
  for (const message of messages) {
    const { tally, counts } = sumsOf(message.site);
    const { isCounted, hasName } = counts.pages.get(message.hash) as CurrentPage;
    if (isCounted || hasName) tally.addSums(message);
    else early.push(message);
  }
  for (const message of await limitPages(sql, early)) sumsOf(message.site).tally.addSums(message);
}

/** The result is undefined for a message that is no view. */
export function createCountWriter(
  newPagesPerDay: number,
  running: RunningCountsKeeper,
  writeSums: SumsWriter,
): BatchWriter<Message, CountedView | undefined> {
  async function writeOneDay(sql: SqlTransaction, messages: Message[]): Promise<(CountedView | undefined)[]> {
    const bySite = new Map<number, SiteSums>();
    for (const [siteKey, counts] of await running.take(sql, messages)) {
      bySite.set(siteKey, { counts, tally: new Tally(siteKey) });
    }
    const sumsOf = (site: Site): SiteSums => bySite.get(site.key) as SiteSums;
    const results = messages.map((each) =>
      'view' in each ? countView(sumsOf(each.site), each, newPagesPerDay) : undefined,
    );
    await countSums(
      sql,
      messages.filter((each) => 'amounts' in each),
      sumsOf,
    );
    await writeSums(sql, [...bySite.values()], messages.length);
    return results;
  }

  return async (sql, messages) => {
    const results: (CountedView | undefined)[] = [];
    while (results.length < messages.length) {
      const rest = messages.slice(results.length);
      results.push(...(await writeOneDay(sql, rest.slice(0, lengthWithinOneDay(rest)))));
    }
    return results;
  };
}
