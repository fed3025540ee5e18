/** One round of reading a site's titles: a few of the pages that are due. */
import { MS_PER_HOUR, MS_PER_MINUTE, type Clock } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';
import type { Site } from '@/lib/sites/model/site';
import { candidateOrigins } from '@/lib/sites/model/site-origins';
import { isSiteProblem, type SiteProblem } from '@/lib/sites/model/titles';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { makeDue, readDuePages, recordFetch, type DuePage, type FetchOutcome } from '@/lib/sites/store/title-fetches';
import { changeSource, readSource, type TitleSource } from '@/lib/sites/store/title-sources';
import { readTitle, surveySite, type Survey } from './read-title';
import { createSiteReader, type ReaderOptions, type SiteReader } from './site-reader';

const PAGES_PER_ROUND = 10;
/** No further page is begun after this, so that a slow site is asked less and the others get their turn. */
const ROUND_MS = 8_000;
const REFRESH_MS = 30 * 24 * MS_PER_HOUR;
/** Short, as a home page's title that has changed since would let an app's one title through for every address. */
const SURVEY_FRESH_MS = 10 * MS_PER_MINUTE;
/** The first is soon, as a post is often previewed a little before it is published. */
const PAGE_RETRY = { firstMs: 5 * MS_PER_MINUTE, longestMs: REFRESH_MS };
const SITE_RETRY = { firstMs: MS_PER_MINUTE, longestMs: 6 * MS_PER_HOUR };

export interface TitleFetcher extends ReaderOptions {
  db: Database;
  clock: Clock;
}

interface Round extends TitleFetcher {
  site: Site;
  source: TitleSource;
  read: SiteReader;
}

function retryDelay({ firstMs, longestMs }: typeof PAGE_RETRY, earlierFailures: number): number {
  return Math.min(firstMs * 4 ** earlierFailures, longestMs);
}

/** Writes all that was found, but not the hints, which may have changed meanwhile. */
async function saveFindings({ db, site, source }: Round, changes: Partial<TitleSource>): Promise<void> {
  const hasMoved = Boolean(changes.origin) && changes.origin !== source.origin;
  const { typedOrigin: _typed, seenOrigin: _seen, ...findings } = Object.assign(source, changes);
  await writeSiteStep(db, site.key, async (sql) => {
    await changeSource(sql, site.key, findings);
    if (hasMoved) await makeDue(sql, site.key, 'failed');
  });
}

function pauseSite(round: Round, problem: SiteProblem): Promise<void> {
  const { failures } = round.source;
  const retryAt = round.clock() + retryDelay(SITE_RETRY, failures);
  return saveFindings(round, { problem, failures: failures + 1, retryAt, surveyedAt: 0 });
}

async function currentSurvey(round: Round): Promise<Survey | SiteProblem> {
  const { site, source, clock, read } = round;
  const { origin, homeTitle, missingTitle, surveyedAt } = source;
  if (origin && clock() - surveyedAt < SURVEY_FRESH_MS) return { origin, homeTitle, missingTitle };
  const survey = await surveySite(read, candidateOrigins(site, source));
  if (typeof survey !== 'string') await saveFindings(round, { ...survey, surveyedAt: clock(), problem: null });
  return survey;
}

function record({ db, site, clock }: Round, page: DuePage, outcome: FetchOutcome): Promise<void> {
  const wait = 'title' in outcome ? REFRESH_MS : retryDelay(PAGE_RETRY, page.failures);
  const dueAt = isHashRoute(page) ? null : clock() + wait;
  return writeSiteStep(db, site.key, (sql) => recordFetch(sql, site.key, page, outcome, dueAt));
}

/** A server never sees the route, and would answer with the title of the app's shell. */
function isHashRoute({ path }: DuePage): boolean {
  return path.includes('#/');
}

async function fetchPages(round: Round, pages: DuePage[]): Promise<SiteProblem | undefined> {
  const survey = await currentSurvey(round);
  if (typeof survey === 'string') return survey;
  const deadline = round.clock() + ROUND_MS;
  for (const page of pages) {
    const outcome = await readTitle(round.read, survey, page);
    await record(round, page, outcome);
    const problem = 'problem' in outcome && isSiteProblem(outcome.problem) ? outcome.problem : undefined;
    // One page that keeps failing has its own longer waits, and must not lengthen the site's.
    if (round.source.failures && (!problem || page.failures)) await saveFindings(round, { failures: 0 });
    if (problem) return problem;
    if (round.clock() > deadline) break;
  }
  return undefined;
}

export async function fetchSomeTitles(fetcher: TitleFetcher, site: Site): Promise<void> {
  const { db, clock } = fetcher;
  const source = await readSource(db, site);
  if (source.retryAt > clock()) return;
  const round = { ...fetcher, site, source, read: createSiteReader(site, fetcher) };
  const due = await readDuePages(db, site.key, clock(), PAGES_PER_ROUND);
  for (const page of due.filter(isHashRoute)) await record(round, page, { problem: 'hash_route' });
  const pages = due.filter((page) => !isHashRoute(page));
  const problem = pages.length ? await fetchPages(round, pages) : undefined;
  if (problem) await pauseSite(round, problem);
}
