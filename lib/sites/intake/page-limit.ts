/**
 * Keeps made-up page hashes in messages other than reports from making rows without end. A page that is counted,
 * named or a goal always passes, as reports have a cap of their own. Any other may be a real one whose first report is
 * still on its way, so a site has room for some of those, and each gives its place back once its report has come.
 */
import { LRUCache } from 'lru-cache';
import { entryOf } from '@/lib/common/lists';
import type { SqlTransaction } from '@/lib/db/database';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { goalHashes } from '@/lib/sites/model/goals';
import type { Site } from '@/lib/sites/model/site';
import { foldBacklog } from '@/lib/sites/store/backlog';
import { addEarlyPages, findUnknownPages, pruneEarlyPages, readEarlyPages } from '@/lib/sites/store/early-pages';

/** For each site and day, over all kinds of message. */
export const MAX_EARLY_PAGES = 200;

interface PageMessage {
  site: Site;
  day: number;
  hash: number;
}

/** The ids of sites where a fold has just freed too little room. One for each commit of a flood would slow all sites. */
const foundFull = new LRUCache<string, true>({ max: 1_000, ttl: 5_000 });

/** Those of a site's distinct `hashes` for which the day has no room. */
async function findOverLimit(sql: SqlTransaction, site: Site, day: number, hashes: number[]): Promise<number[]> {
  const siteKey = site.key;
  const unknown = await findUnknownPages(sql, siteKey, hashes);
  if (!unknown.length) return [];
  const [, listed] = await Promise.all([pruneEarlyPages(sql, siteKey, day), readEarlyPages(sql, siteKey, day)]);
  const early = new Set(listed);
  const added = unknown.filter((hash) => !early.has(hash));
  const room = Math.max(0, MAX_EARLY_PAGES - early.size);
  if (added.length > room && !foundFull.has(site.id)) {
    // Their reports may be in the backlog.
    if (await foldBacklog(sql, siteKey)) return findOverLimit(sql, site, day, unknown);
    foundFull.set(site.id, true);
  }
  sql.commitWith(addEarlyPages(sql, siteKey, day, added.slice(0, room)));
  return added.slice(room);
}

/** The messages in order, with OTHER_PAGES for each hash over the limit. Their sites must be locked. */
export async function limitPages<Message extends PageMessage>(
  sql: SqlTransaction,
  messages: readonly Message[],
): Promise<Message[]> {
  const groups = new Map<string, Message[]>();
  for (const message of messages) entryOf(groups, `${message.site.key} ${message.day}`, () => []).push(message);
  const overLimit = new Set<Message>();
  async function limitGroup(group: Message[]): Promise<void> {
    const { site, day } = group[0] as Message;
    const hashes = [...new Set(group.map(({ hash }) => hash))].filter((hash) => hash !== OTHER_PAGES);
    const refused = new Set(await findOverLimit(sql, site, day, hashes));
    if (refused.size) for (const hash of goalHashes(site)) refused.delete(hash);
    for (const message of group) if (refused.has(message.hash)) overLimit.add(message);
  }
  await Promise.all([...groups.values()].map(limitGroup));
  return messages.map((message) => (overLimit.has(message) ? { ...message, hash: OTHER_PAGES } : message));
}
