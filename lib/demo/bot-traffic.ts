/** A simulated bot's history, sent through the real intake. */
import type { Bot } from '@/lib/bots/model/bot';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import type { BotServices } from '@/lib/bots/services';
import { addCost } from '@/lib/bots/store/sql/costs';
import { botAsNoteOwner } from '@/lib/bots/store/sql/notes';
import { createBot } from '@/lib/bots/store/sql/records';
import { dayStart, weekStart } from '@/lib/common/calendar';
import { localTime } from '@/lib/common/local-time';
import type { Database } from '@/lib/db/database';
import { addNote } from '@/lib/db/notes';
import { readTrack } from '@/sdk/src/telegram-track';
import { createAudience, type DayPlan, type SimulatedUpdate } from './bot-audience';
import { ADS, CHANNEL_RULES, GIVEAWAY, UNPAID_SOURCES, type Source } from './bot-sources';
import { around, seededRandom, weighted, type Random } from './random';

const BOT_ID = 'weather_bot';
const TIME_ZONE = 'UTC';
const BATCH_SIZE = 1_000;
const DAYS_BETWEEN_SAVES = 7;

/** How many days ago something happened that the diagnosis should find. */
const PAID_POST = 17;
const SLOW_WEBHOOK = 9;
const MAILING = 4;

/** How many days ago the ads began: long enough for their first users to have had weeks to come back. */
const ADS_BEGAN = 76;

const NOTES = new Map([
  [ADS_BEGAN, 'Began two ads'],
  [PAID_POST, 'Paid post in a giveaway channel'],
  [MAILING, 'Sent a message to every user'],
]);

interface BotSimulation {
  bots: BotServices;
  db: Database;
  /** Moves the clock that `bots` reads. It is left at `now`. */
  setTime(time: number): void;
  now: number;
  days?: number;
}

function newcomersOf(random: Random, daysAgo: number): Source[] {
  const about = (count: number): number => Math.round(around(random, count, 1.4));
  const sources = Array.from({ length: about(22 * 0.995 ** daysAgo) }, () => weighted(random, UNPAID_SOURCES));
  if (daysAgo > ADS_BEGAN) return sources;
  for (const ad of ADS) sources.push(...Array<Source>(about(ad.startsPerDay)).fill(ad));
  if (daysAgo === PAID_POST) sources.push(...Array<Source>(GIVEAWAY.starts).fill(GIVEAWAY));
  return sources;
}

function planDay(random: Random, day: number, daysAgo: number): DayPlan {
  const isWeekend = day - weekStart(day) >= 5;
  return {
    startsAt: dayStart(day, TIME_ZONE) / 1_000,
    newcomers: newcomersOf(random, daysAgo),
    turnout: around(random, isWeekend ? 0.85 : 1, 1.08),
    blockChance: daysAgo === MAILING ? 0.05 : 0.003,
  };
}

/** Each ad is paid for a week ahead. */
function costsOf(daysAgo: number): { channel: string; stars: number }[] {
  const isPayDay = daysAgo <= ADS_BEGAN && (ADS_BEGAN - daysAgo) % 7 === 0;
  const costs = isPayDay ? ADS.map(({ channel, starsPerWeek }) => ({ channel, stars: starsPerWeek })) : [];
  if (daysAgo === PAID_POST) costs.push({ channel: GIVEAWAY.channel, stars: GIVEAWAY.stars });
  return costs;
}

/** What the middleware sends for an update and for its handler's call of `track`. */
function itemsOf({ track, ...facts }: SimulatedUpdate, updateId: number): object[] {
  const update = { ...facts, updateId };
  return track ? [update, ...readTrack(update, ...track).items] : [update];
}

export async function simulateBot({ bots, db, setTime, now, days = 365 }: BotSimulation): Promise<Bot> {
  const random = seededRandom(7);
  const liveOneDay = createAudience(random);
  const today = localTime(now, TIME_ZONE).day;
  const settings = {
    id: BOT_ID,
    timeZone: TIME_ZONE,
    channelRules: CHANNEL_RULES,
    measureAudience: true,
    keepLifetime: true,
    simulated: true,
  };
  const { bot } = await createBot(db, settings, dayStart(today - days + 1, TIME_ZONE));
  let updateId = 800_000_000;

  for (let day = today - days + 1; day <= today; day++) {
    const daysAgo = today - day;
    const time = Math.min(now, dayStart(day + 1, TIME_ZONE) - 1);
    setTime(time);
    const updates = liveOneDay(planDay(random, day, daysAgo))
      .filter(({ at }) => at * 1_000 <= time)
      .map((update) => itemsOf(update, updateId++));
    const retries = updates.filter(() => random() < (daysAgo === SLOW_WEBHOOK ? 0.45 : 0.003));
    // None today: among the few updates of an early hour, one would be a high error rate.
    const unreadableCount = daysAgo === 0 ? 0 : Math.floor(random() ** 8 * 3);
    const unreadable = Array.from({ length: unreadableCount }, () => ({ kind: 'message' }));
    const items = [...updates.flat(), ...retries.flat(), ...unreadable];
    for (let from = 0; from < items.length; from += BATCH_SIZE) {
      await bots.intake.takeBatch(BOT_ID, 'events', items.slice(from, from + BATCH_SIZE));
    }
    for (const { channel, stars } of costsOf(daysAgo)) {
      await addCost(db, BOT_ID, { channel, day, currency: 'XTR', minor: stars }, time);
    }
    const note = NOTES.get(daysAgo);
    if (note) await addNote(db, botAsNoteOwner(BOT_ID), day, note, time);
    if (daysAgo % DAYS_BETWEEN_SAVES === 0) await rollUpBots(bots);
  }
  return bot;
}
