import { listBots } from '@/lib/bots/store/sql/records';
import type { BotServices } from '@/lib/bots/services';
import { resourceKey, sameResource, type Resource } from '@/lib/common/resource';
import { listSites } from '@/lib/sites/store/records';
import type { Condition, EndedAlert } from './alert';
import { departures, endOf, latestDigest, recentDays, silence } from './conditions';
import { listDestinations, type Destination } from './destinations';
import { closeMessage, enqueue, isQueued, listOpen, pruneMessages, releaseCleared, type OpenMessage } from './outbox';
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

/** The end is told only to those who heard of the beginning, and after it. */
async function tellEnd(
  { db, clock }: CheckContext,
  { topics }: Destination,
  message: OpenMessage,
  end: EndedAlert | null,
): Promise<void> {
  const wasHeard = message.state === 'sent' || message.reached.length > 0;
  if (!wasHeard && message.state === 'pending') return;
  await closeMessage(db, message, wasHeard && topics.includes(message.alert.type) ? end : null, clock());
}

async function checkSubject(context: CheckContext, watched: Watched, destinations: Destination[]): Promise<void> {
  const now = context.clock();
  const days = await recentDays(watched, now);
  const unusual = departures(watched, days);
  const open = await listOpen(context.db, resourceKey(watched.subject));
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

    const holding = silent ? [silent, ...unusual] : unusual;
    for (const message of open.filter(({ destinationId }) => destinationId === id)) {
      if (holding.some(({ key }) => key === message.condition)) continue;
      // Where the same has begun again, the new message is all that is true.
      const hasBegunAgain = holding.some(({ alert }) => alert.type === message.alert.type);
      const end = hasBegunAgain ? null : endOf(message.alert, watched, days);
      if (end || hasBegunAgain) await tellEnd(context, destination, message, end);
    }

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
  if (codes.includes('unreachable')) return;
  for (const message of await listOpen(context.db, null)) {
    const { alert, condition, destinationId } = message;
    const destination = destinations.find(({ id }) => id === destinationId);
    if (condition !== null || alert.type !== 'redis' || !destination) continue;
    // A Redis that is no longer used has not recovered, and nor has one with the same warning again.
    const hasCleared = store !== 'embedded' && !codes.includes(alert.code);
    await tellEnd(context, destination, message, hasCleared ? { type: 'ended', of: 'redis', code: alert.code } : null);
  }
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
