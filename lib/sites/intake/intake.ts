import type { Clock } from '@/lib/common/clock';
import { isStoreError } from '@/lib/common/errors';
import type { Meter } from '@/lib/common/meter';
import { isRefusal, Refusal } from '@/lib/common/refusal';
import type { Database } from '@/lib/db/database';
import type { PlainRequest } from '@/lib/http/plain';
import { decodeReport } from '@/lib/protocol/decode-report';
import { refusalOf, UNKNOWN_SITE, type SiteRefusal } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';
import { admissionSteps } from './admission';
import { createCountWriter, type CountedView, type SumsMessage, type ViewMessage } from './count-writer';
import { createCountsReader, type CountsReader } from './counts-reader';
import { createGroupCommit, type BatchWriter } from './group-commit';
import { InboxWriter } from './inbox-writer';
import { createSiteRefusalLog } from './refusal-log';
import { createRunningCountsKeeper } from './running-counts';
import type { SiteDirectory } from './site-directory';
import { viewOf } from './view';
import { createSumsWriter } from './write-sums';

export interface SiteIntakeDependencies {
  db: Database;
  clock: Clock;
  meter: Meter;
  /** Reports a minute for an address and site; 0 for no limit. */
  rateLimit: number;
  newPagesPerDay: number;
}

/** One kind of thing that browsers send: how its body is read, and how a batch of them is written. */
export interface MessageKind<Item extends { site: Site }, Result> {
  read(site: Site, request: PlainRequest, time: number): Item | SiteRefusal;
  write: BatchWriter<Item, Result>;
  /** Refusing one loses no count, so the owner is not told of a loss. */
  countsNothing?: boolean;
}

/** One whose sums are written with the views. */
export type SumsKind = Omit<MessageKind<SumsMessage, unknown>, 'write'>;

/** Each call resolves once its request is committed, or to why it is not. A failing store rejects with `StoreError`. */
export interface SiteIntake {
  /** Counts one page view. The site is `request.params.siteId`. */
  takeView(request: PlainRequest): Promise<CountedView | SiteRefusal>;
  takeSums(kind: SumsKind, request: PlainRequest): Promise<SiteRefusal | undefined>;
  /** Takes something else through the same checks, the same allowance and the same commits. */
  take<Item extends { site: Site }, Result>(
    kind: MessageKind<Item, Result>,
    request: PlainRequest,
  ): Promise<Result | SiteRefusal>;
  /** Whether the latest commit failed, and lately enough to speak for the present. */
  isFailing(): boolean;
  readCounts: CountsReader;
  /** Writes everything that is pending, the counts of refusals included. */
  flush(): Promise<void>;
}

const FAILURE_STANDS_MS = 10_000;

function readReport(site: Site, request: PlainRequest, time: number): ViewMessage | SiteRefusal {
  const decoded = decodeReport(request.body);
  if (!decoded.ok) return new Refusal('malformed', decoded.message);
  const view = viewOf(site, { report: decoded.report, time });
  return { site, day: view.day, hash: view.hash, view };
}

export function createSiteIntake(sites: SiteDirectory, dependencies: SiteIntakeDependencies): SiteIntake {
  const { db, clock, meter, rateLimit, newPagesPerDay } = dependencies;
  const steps = admissionSteps(rateLimit, clock);
  const commits = createGroupCommit(db, meter);
  const refusals = createSiteRefusalLog(commits, clock);
  const inbox = new InboxWriter();
  const running = createRunningCountsKeeper(inbox, ({ id }) => commits.rollbacks() + sites.version(id));
  const write = createCountWriter(newPagesPerDay, running, createSumsWriter(running, inbox));
  const views = { read: readReport, write };

  function refuse(site: Site | null, refusal: SiteRefusal): SiteRefusal {
    meter.refused(refusal.reason);
    if (site) refusals.note(site, refusal);
    return refusal;
  }

  const take: SiteIntake['take'] = async (kind, request) => {
    const site = await sites.find(request.params.siteId ?? '');
    if (!site) return refuse(null, UNKNOWN_SITE);
    const item = kind.read(site, request, clock());
    const losingSite = kind.countsNothing ? null : site;
    if (isRefusal(item)) return refuse(losingSite, item);
    for (const step of steps) {
      const refusal = step(site, request);
      if (refusal) return refuse(losingSite, refusal);
    }
    try {
      const result = await commits.submit(kind.write, item);
      if (isRefusal(result)) return refuse(losingSite, result);
      meter.accepted();
      return result;
    } catch (error) {
      const refusal = isStoreError(error) && refusalOf(error);
      if (refusal && losingSite) refusals.note(losingSite, refusal);
      throw error;
    }
  };

  return {
    takeView: (request) => take(views, request) as Promise<CountedView | SiteRefusal>,
    takeSums: ({ read, countsNothing }, request) =>
      take({ read, write, countsNothing }, request) as Promise<SiteRefusal | undefined>,
    take,
    isFailing: () => performance.now() - (commits.failedAt() ?? -Infinity) < FAILURE_STANDS_MS,
    readCounts: createCountsReader(db, commits, running),
    async flush() {
      await commits.idle();
      await refusals.flush();
    },
  };
}
