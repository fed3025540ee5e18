import { listBots } from '@/lib/bots/store/sql/records';
import type { BotServices } from '@/lib/bots/services';
import { sameResource, type Resource } from '@/lib/common/resource';
import { listSites } from '@/lib/sites/store/records';
import type { Condition } from './alert';
import { departures, latestDigest, silence } from './conditions';
import { listDestinations, type Destination } from './destinations';
import { enqueue, isQueued, pruneMessages, releaseCleared } from './outbox';
import type { AlertContext } from './send';
import { watchBot, watchSite, type Watched } from './watched';

export interface CheckContext extends AlertContext {
  bots: BotServices;
}

async function tell({ db, clock }: CheckContext, { id, topics }: Destination, conditions: Condition[]): Promise<void> {
  for (const condition of conditions) {
    if (topics.includes(condition.alert.type)) await enqueue(db, id, condition, clock());
  }
}

async function checkSubject(context: CheckContext, watched: Watched, destinations: Destination[]): Promise<void> {
  const now = context.clock();
  const unusual = await departures(watched, now);
  const digest = latestDigest(watched, now);
  for (const destination of destinations) {
    const { id, topics, silenceHours, createdAt } = destination;
    const silent = topics.includes('silence') && silence(watched, silenceHours, now);
    // Silence says all that a drop would.
    await tell(
      context,
      destination,
      silent ? [silent, ...unusual.filter(({ alert }) => alert.type !== 'drop')] : unusual,
    );

    const wantsDigest = digest && topics.includes('weekly') && createdAt.getTime() <= digest.dueAt;
    const summary = wantsDigest && !(await isQueued(context.db, id, digest.key)) && (await digest.build());
    if (summary) await tell(context, destination, [summary]);
  }
}

async function checkRedis(context: CheckContext, destinations: Destination[]): Promise<void> {
  const { store, warnings } = await context.bots.store.health();
  const codes = store === 'embedded' ? [] : warnings;
  const conditions = codes.map((code): Condition => ({ key: `redis ${code}`, alert: { type: 'redis', code } }));
  // While Redis is out of reach nobody knows whether its other warnings have cleared.
  if (!codes.includes('unreachable')) {
    await releaseCleared(
      context.db,
      conditions.map(({ key }) => key),
    );
  }
  for (const destination of destinations) await tell(context, destination, conditions);
}

/** Puts what holds now into the outbox. Safe to repeat, and to run on several instances at once. */
export async function checkConditions(context: CheckContext): Promise<void> {
  const { db, bots, clock, log } = context;
  const destinations = await listDestinations(db);
  if (!destinations.length) return;
  await pruneMessages(db, clock());
  await checkRedis(context, destinations);

  async function check(resource: Resource, watch: () => Promise<Watched | null>): Promise<void> {
    const interested = destinations.filter(
      ({ resources }) => resources?.some((each) => sameResource(each, resource)) ?? true,
    );
    try {
      const watched = interested.length ? await watch() : null;
      if (watched) await checkSubject(context, watched, interested);
    } catch (err) {
      log.error({ err, ...resource }, 'Alerts could not be checked');
    }
  }
  for (const site of await listSites(db))
    await check({ kind: 'site', id: site.id }, () => watchSite(db, site, clock()));
  for (const bot of await listBots(db)) await check({ kind: 'bot', id: bot.id }, () => watchBot(bots, bot));
}
