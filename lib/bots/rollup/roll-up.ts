/** Works out, from saved sketches, the daily and monthly figures that outlive them. */
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Bot } from '@/lib/bots/model/bot';
import { botDay } from '@/lib/bots/local-time';
import { horizonOf } from '@/lib/bots/model/retention';
import { decodeSketch } from '@/lib/bots/store/sketch/codec';
import { emptyRegisters, estimate, mergeRegisters, type Registers } from '@/lib/bots/store/sketch/registers';
import { monthSketch } from '@/lib/bots/store/sketch-store';
import { daysOf, monthOf, monthRange, type DayRange } from '@/lib/common/calendar';
import type { Database, SqlValue } from '@/lib/db/database';
import { changeSketch, insertRows, lockHistory } from '@/lib/bots/store/sql/rows';

const LONGEST_WINDOW = 30;
/** Usually one day is written, but a very late event reaches every day since. */
const CATCH_UP_TIMEOUT_MS = 30_000;
const FIGURES = [
  'users',
  'users7',
  'users30',
  'knownUsers',
  'newUsers',
  'withDayBefore',
  'withWeekBefore',
  'channelUsers',
];

interface Progress {
  revision: number;
  firstStale: number | null;
  lastRolledUp: number | null;
  last: number | null;
  lastWithUsers: number | null;
}

/** A change to one day reaches every later one, through the windows and through who counts as new. */
function daysToRollUp(
  { firstStale, lastRolledUp, last, lastWithUsers }: Progress,
  today: number,
): DayRange | undefined {
  if (last === null) return undefined;
  const to = Math.max(last, Math.min(today, (lastWithUsers ?? last) + LONGEST_WINDOW - 1));
  // After a downtime an event can come before the job does, and the quiet days before it have windows too.
  const from = Math.min(firstStale ?? Infinity, (lastRolledUp ?? last) + 1);
  return from <= to ? { from, to } : undefined;
}

async function loadSketches(
  db: Database,
  botId: string,
  where: string,
  params: SqlValue[],
): Promise<Map<number, Registers>> {
  const rows = await db.query<{ period: number; bytes: Uint8Array }>(
    `SELECT "period", "bytes" FROM "BotSketch" WHERE "botId" = ? AND "channel" = '' AND ${where}`,
    [botId, ...params],
  );
  return new Map(rows.map(({ period, bytes }) => [period, decodeSketch(bytes)]));
}

/** The channels of the days whose sketches changed, as the JSON that BotDay keeps. */
async function loadChannelUsers(db: Database, botId: string, from: number): Promise<Map<number, string>> {
  const rows = await db.query<{ period: number; channel: string; bytes: Uint8Array }>(
    `SELECT "period", "channel", "bytes" FROM "BotSketch" WHERE "botId" = ? AND "span" = 'day' AND "channel" <> ''
     AND "period" IN (SELECT "day" FROM "BotDay" WHERE "botId" = ? AND "day" >= ? AND "changedAt" > "rolledUpAt")`,
    [botId, botId, from],
  );
  const days = new Map<number, [string, number][]>();
  for (const { period, channel, bytes } of rows) {
    days.set(period, [...(days.get(period) ?? []), [channel, estimate(decodeSketch(bytes))]]);
  }
  return new Map([...days].map(([day, pairs]) => [day, JSON.stringify(pairs)]));
}

function unionOf(sketches: Iterable<Registers | undefined>): Registers {
  const union = emptyRegisters();
  for (const registers of sketches) if (registers) mergeRegisters(union, registers);
  return union;
}

interface Sources {
  days: Map<number, Registers>;
  /** Up to date with their days. */
  months: Map<number, Registers>;
  /** Days that had users, and whose sketches have expired. */
  lostDays: Set<number>;
}

/** Each day's FIGURES, without the last. A figure whose sketches are not all there is null, and never a part. */
async function dayFigures(
  { days, months, lostDays }: Sources,
  range: DayRange,
): Promise<Map<number, (number | null)[]>> {
  const count = (wanted: number[]): number | null =>
    wanted.some((day) => lostDays.has(day)) ? null : estimate(unionOf(wanted.map((day) => days.get(day))));
  const window = (to: number, length: number): number[] => daysOf({ from: to - length + 1, to });
  const before = (sketches: Map<number, Registers>, end: number): Registers[] =>
    [...sketches].filter(([period]) => period < end).map(([, registers]) => registers);

  const known = unionOf([...before(months, monthOf(range.from)), ...before(days, range.from)]);
  const figures = new Map<number, (number | null)[]>();
  for (const day of daysOf(range)) {
    const monthSoFar = daysOf({ from: monthRange(monthOf(day)).from, to: day });
    const previousMonth = monthSoFar.length === 1 && months.get(monthOf(day) - 1);
    if (previousMonth) mergeRegisters(known, previousMonth);
    if (!window(day, LONGEST_WINDOW).some((earlier) => days.has(earlier)) && day !== range.to) continue;

    const knownBefore = estimate(known);
    const own = days.get(day);
    const knownUsers = own && mergeRegisters(known, own) ? estimate(known) : knownBefore;
    const users = count([day]);
    const isKnownWhole = users !== null && !monthSoFar.some((earlier) => lostDays.has(earlier));
    figures.set(day, [
      users,
      count(window(day, 7)),
      count(window(day, LONGEST_WINDOW)),
      isKnownWhole ? knownUsers : null,
      isKnownWhole ? knownUsers - knownBefore : null,
      count([day - 1, day]),
      count([day - 7, day]),
    ]);
    await letOthersRun();
  }
  return figures;
}

/** Safe on several instances at once: figures carry the revision they were made from, and the newest stand. */
export async function rollUp(db: Database, bot: Bot, now: number): Promise<void> {
  const [progress] = await db.query<Progress>(
    `SELECT (SELECT "revision" FROM "Bot" WHERE "id" = ?) AS "revision", MAX("day") AS "last",
     MIN(CASE WHEN "changedAt" > "rolledUpAt" THEN "day" END) AS "firstStale",
     MAX(CASE WHEN "rolledUpAt" >= 0 THEN "day" END) AS "lastRolledUp",
     MAX(CASE WHEN "changedAt" > 0 THEN "day" END) AS "lastWithUsers" FROM "BotDay" WHERE "botId" = ?`,
    [bot.id, bot.id],
  );
  const range = progress && daysToRollUp(progress, botDay(bot, now));
  if (!range) return;

  const firstMonth = horizonOf(bot, now).month;
  const firstDay = Math.min(range.from - LONGEST_WINDOW + 1, monthRange(monthOf(range.from)).from);
  const days = await loadSketches(db, bot.id, `"span" = 'day' AND ("period" >= ? OR "period" < ?)`, [
    firstDay,
    // Days can be kept for longer than their months, and then stand in for them.
    monthRange(firstMonth).from,
  ]);
  const months = await loadSketches(db, bot.id, `"span" = 'month'`, []);
  const counted = await db.query<{ day: number }>(
    'SELECT "day" FROM "BotDay" WHERE "botId" = ? AND "day" >= ? AND "users" > 0',
    [bot.id, firstDay],
  );
  const lostDays = new Set(counted.map(({ day }) => day).filter((day) => !days.has(day)));
  const channelUsers = await loadChannelUsers(db, bot.id, range.from);

  const changedMonths = new Map<number, Registers>();
  for (const month of new Set([...days.keys()].filter((day) => day >= range.from).map(monthOf))) {
    const union = unionOf([months.get(month), ...daysOf(monthRange(month)).map((day) => days.get(day))]);
    changedMonths.set(month, union);
    months.set(month, union);
  }
  const figures = await dayFigures({ days, months, lostDays }, range);

  await db.transaction(
    async (sql) => {
      const write = await lockHistory(sql, bot.id);
      for (const [month, union] of changedMonths) {
        if (month >= firstMonth) await changeSketch(write, monthSketch(month), (saved) => mergeRegisters(saved, union));
      }
      await insertRows(
        sql,
        '"BotMonth" ("botId", "month", "users")',
        [...changedMonths].map(([month, union]) => [bot.id, month, estimate(union)]),
        '("botId", "month") DO UPDATE SET "users" = excluded."users" WHERE excluded."users" > "BotMonth"."users"',
      );
      const rows = [...figures.keys()].map((day) => [bot.id, day]);
      await insertRows(sql, '"BotDay" ("botId", "day")', rows, 'DO NOTHING');
      for (const [day, values] of figures) {
        await sql.run(
          `UPDATE "BotDay" SET ${FIGURES.map((name) => `"${name}" = COALESCE(?, "${name}")`).join(', ')}, "rolledUpAt" = ?
         WHERE "botId" = ? AND "day" = ? AND "rolledUpAt" <= ?`,
          [...values, channelUsers.get(day) ?? null, progress.revision, bot.id, day, progress.revision],
        );
      }
    },
    { timeoutMs: CATCH_UP_TIMEOUT_MS },
  );
}
