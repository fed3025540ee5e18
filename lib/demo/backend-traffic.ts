/** What the simulated blog's own server reports: the renewals of a paid letter, which no browser sees. */
import { MS_PER_HOUR } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';
import { countBackendEvent } from '@/lib/sites/intake/backend-events';
import type { Site } from '@/lib/sites/model/site';
import { around, weighted, type Random, type Weights } from './random';

const USUAL_GAP_MS = 40 * MS_PER_HOUR;
const PRICE = { currency: 'USD', minor: 500 };

/** The campaign that won the subscriber, where the blog noted one. */
const CAMPAIGNS: Weights<string | undefined> = [
  [undefined, 5],
  ['weekly-letter', 3],
  ['book-launch', 2],
];

export async function simulateRenewals(
  db: Database,
  site: Site,
  { from, to }: { from: number; to: number },
  random: Random,
): Promise<void> {
  for (let now = from; now <= to; now += Math.round(around(random, USUAL_GAP_MS, 4))) {
    const event = { id: `invoice-${now}`, name: 'renewal', money: PRICE, campaign: weighted(random, CAMPAIGNS) };
    // Made-up ids need no secret to hide them.
    await countBackendEvent({ db, site, now, serverKey: 'demo' }, event);
  }
}
