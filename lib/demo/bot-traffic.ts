/** A simulated bot's history, sent through the real intake. */
import type { Bot } from '@/lib/bots/model/bot';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import type { BotServices } from '@/lib/bots/services';
import { botAsNoteOwner } from '@/lib/bots/store/sql/notes';
import { createBot } from '@/lib/bots/store/sql/records';
import { dayStart, weekStart } from '@/lib/common/calendar';
import { localTime } from '@/lib/common/local-time';
import type { Database } from '@/lib/db/database';
import { addNote } from '@/lib/db/notes';
import { CHANNEL_RULES, createAudience, type DayPlan } from './bot-audience';
import { around, seededRandom, type Random } from './random';

const BOT_ID = 'weather_bot';
const TIME_ZONE = 'UTC';
const BATCH_SIZE = 1_000;
const DAYS_BETWEEN_SAVES = 7;

/** How many days ago something happened that the diagnosis should find. */
const PAID_POST = 17;
const SLOW_WEBHOOK = 9;
const MAILING = 4;

const NOTES = new Map([
  [PAID_POST, 'Paid post in a travel channel'],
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

function planDay(random: Random, day: number, daysAgo: number): DayPlan {
  const isWeekend = day - weekStart(day) >= 5;
  return {
    startsAt: dayStart(day, TIME_ZONE) / 1_000,
    newcomers: Math.round(around(random, 26 * 0.995 ** daysAgo, 1.4)),
    turnout: around(random, isWeekend ? 0.85 : 1, 1.08),
    blockChance: daysAgo === MAILING ? 0.05 : 0.003,
    passersBy: daysAgo === PAID_POST ? { count: 340, payload: 'src_paid_post' } : undefined,
  };
}

export async function simulateBot({ bots, db, setTime, now, days = 365 }: BotSimulation): Promise<Bot> {
  const random = seededRandom(7);
  const liveOneDay = createAudience(random);
  const today = localTime(now, TIME_ZONE).day;
  const settings = { id: BOT_ID, timeZone: TIME_ZONE, channelRules: CHANNEL_RULES, simulated: true };
  const { bot } = await createBot(db, settings, dayStart(today - days + 1, TIME_ZONE));
  let updateId = 800_000_000;

  for (let day = today - days + 1; day <= today; day++) {
    const daysAgo = today - day;
    const time = Math.min(now, dayStart(day + 1, TIME_ZONE) - 1);
    setTime(time);
    const events = liveOneDay(planDay(random, day, daysAgo))
      .filter(({ at }) => at * 1_000 <= time)
      .map((event) => ({ ...event, updateId: updateId++ }));
    const retries = events.filter(() => random() < (daysAgo === SLOW_WEBHOOK ? 0.45 : 0.006));
    const unreadable = Array.from({ length: Math.floor(random() ** 8 * 3) }, () => ({ kind: 'message' }));
    const items = [...events, ...retries, ...unreadable];
    for (let from = 0; from < items.length; from += BATCH_SIZE) {
      await bots.intake.takeBatch(BOT_ID, 'events', items.slice(from, from + BATCH_SIZE));
    }
    const note = NOTES.get(daysAgo);
    if (note) await addNote(db, botAsNoteOwner(BOT_ID), day, note, time);
    if (daysAgo % DAYS_BETWEEN_SAVES === 0) await rollUpBots(bots);
  }
  return bot;
}
