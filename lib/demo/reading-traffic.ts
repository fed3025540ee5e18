/** Simulated reading of views that were counted. The tracker's own logic says what each view tells. */
import { isRefusal } from '@/lib/common/refusal';
import type { Database } from '@/lib/db/database';
import { hashPage } from '@/lib/protocol/page';
import { encodeReading, MAX_SECONDS_A_VIEW } from '@/lib/protocol/reading';
import { countSumsInBulk } from '@/lib/sites/intake/bulk';
import { readingIntake } from '@/lib/sites/intake/reading-intake';
import type { TimedReport } from '@/lib/sites/intake/view';
import type { Site } from '@/lib/sites/model/site';
import { createGains } from '@/lib/tracker/reading/gains';
import { BEST_READ_POST, FIXED_PAGES } from './blog-content';
import { around, seededRandom, type Random } from './random';

/** Tabs that were never shown, and browsers that closed before they could tell. */
const UNMEASURED_CHANCE = 0.09;
/** The reader looks at another tab halfway. */
const INTERRUPTED_CHANCE = 0.2;
/** One post stands out, and the pages that are not posts are only skimmed. */
const FINISH_CHANCES = new Map([
  [hashPage(BEST_READ_POST), 0.85],
  ...FIXED_PAGES.map(([page]): [number, number] => [hashPage(page), 0.2]),
]);

interface TimedBody {
  time: number;
  body: Uint8Array;
}

/** A page's length and hold on its readers follow from its hash, so they are the same on every day. */
function pageOf(pageHash: number): { screens: number; finishChance: number } {
  const random = seededRandom(pageHash);
  return { screens: 1.5 + 9 * random(), finishChance: FINISH_CHANCES.get(pageHash) ?? 0.12 + 0.5 * random() };
}

function* bodiesOf({ time, report: { pageHash } }: TimedReport, random: Random): Generator<TimedBody> {
  if (random() < UNMEASURED_CHANCE) return;
  const { screens, finishChance } = pageOf(pageHash);
  const finishes = random() < finishChance;
  const depth = Math.max(1 / screens, finishes ? 0.8 + 0.2 * random() : 0.75 * random());
  const seconds = Math.min(MAX_SECONDS_A_VIEW, depth * screens * around(random, finishes ? 26 : 7, 4));
  const nextMessage = createGains(pageHash);
  for (const progress of random() < INTERRUPTED_CHANCE ? [random(), 1] : [1]) {
    const message = nextMessage(seconds * progress, depth * progress);
    if (message) yield { time: time + Math.round(seconds * progress * 1000), body: encodeReading(message) };
  }
}

/** Reads and writes the messages due by `now` as the server does, so none counts unless the site has reading on. */
export async function simulateReading(
  db: Database,
  site: Site,
  views: readonly TimedReport[],
  random: Random,
  now: number,
): Promise<void> {
  const messages = views
    .flatMap((view) => [...bodiesOf(view, random)])
    .filter(({ time }) => time <= now)
    .map(({ time, body }) => readingIntake.read(site, { body }, time))
    .flatMap((message) => (isRefusal(message) ? [] : [message]));
  await countSumsInBulk(db, site, messages);
}
