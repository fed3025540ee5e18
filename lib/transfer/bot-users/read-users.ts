/** Turns a table of users into sketches and a summary. Ids go no further than this. */
import type { Bot } from '@/lib/bots/model/bot';
import { OTHER } from '@/lib/bots/model/counters';
import type { Hasher } from '@/lib/bots/model/hasher';
import type { BotImportSummary, ImportSketch } from '@/lib/bots/model/imports';
import { firstImportedMonth, horizonOf } from '@/lib/bots/model/retention';
import { countMargin } from '@/lib/bots/queries/margins';
import { datesOf, monthOf } from '@/lib/common/calendar';
import { localDay } from '@/lib/common/local-time';
import { DateColumn, type Calendar } from '@/lib/transfer/import/date-column';
import type { DateOrder } from '@/lib/transfer/import/date-text';
import { cellAt, type Row, type Table } from '@/lib/transfer/import/table';
import { channelReader } from './user-channels';
import { userIdReader } from './user-ids';
import { UserSketches } from './user-sketches';
import type { UserTable } from './user-table';

interface ReadOptions {
  bot: Bot;
  hasher: Hasher;
  now: number;
  dateOrder: DateOrder | undefined;
}

interface DayReader {
  prepare(rows: readonly Row[]): Promise<void>;
  /** Null for an empty cell. */
  dayOf(row: Row): number | null;
}

function dayReader(table: Table, column: number | undefined, calendar: Calendar): DayReader {
  if (column === undefined) return { prepare: async () => {}, dayOf: () => null };
  const dates = new DateColumn(table, column, calendar);
  return {
    prepare: (rows) => dates.prepare(rows),
    dayOf: (row) => (cellAt(row, column) ? dates.checked(row, dates.dayOfHit(row)) : null),
  };
}

function headingsOf({ table, userId, firstSeen, lastSeen, channel }: UserTable): BotImportSummary['columns'] {
  const heading = (column: number): string => cellAt(table.header, column).slice(0, 60);
  return {
    userId: heading(userId),
    firstSeen: heading(firstSeen),
    lastSeen: lastSeen === undefined ? null : heading(lastSeen),
    channel: channel === undefined ? null : heading(channel),
  };
}

export async function readUsers(
  users: UserTable,
  { bot, hasher, now, dateOrder }: ReadOptions,
): Promise<{ summary: BotImportSummary; sketches: ImportSketch[] }> {
  const calendar = { timeZone: bot.timeZone, today: localDay(bot, now), dateOrder };
  const firstSeen = dayReader(users.table, users.firstSeen, calendar);
  const lastSeen = dayReader(users.table, users.lastSeen, calendar);
  const idOf = userIdReader(users);
  const channelOf = await channelReader(users, bot.channelRules);
  const firstMonth = firstImportedMonth(bot, now);
  const sorted = new UserSketches(horizonOf(bot, now).day);
  const counts = { rows: 0, undatedRows: 0, otherChannelRows: 0 };
  const skippedRows = { noId: 0, group: 0, expired: 0 };
  const firstDays = { from: Infinity, to: -Infinity };

  /** Gives the reason where the row is skipped. */
  function take(row: Row): keyof typeof skippedRows | undefined {
    const id = idOf(row);
    if (!id) return 'noId';
    if (/^-\d+$/.test(id)) return 'group';
    const firstDay = firstSeen.dayOf(row);
    // Without a last day, all that is known is that the bot has this user now.
    const month = monthOf(Math.max(firstDay ?? 0, lastSeen.dayOf(row) ?? calendar.today));
    if (month < firstMonth && !bot.keepLifetime) return 'expired';
    const channel = channelOf(row);
    // The months beyond the retention share a sketch, as they can only go together.
    const lastMonth = month < firstMonth ? 0 : month;
    sorted.add({ pseudonym: hasher.pseudonym(bot.id, id), firstDay, lastMonth, channel });

    counts.rows++;
    if (channel === OTHER) counts.otherChannelRows++;
    if (firstDay === null) counts.undatedRows++;
    firstDays.from = Math.min(firstDays.from, firstDay ?? Infinity);
    firstDays.to = Math.max(firstDays.to, firstDay ?? -Infinity);
    return undefined;
  }

  for await (const rows of users.table.rows()) {
    await firstSeen.prepare(rows);
    await lastSeen.prepare(rows);
    for (const reason of rows.map(take)) if (reason) skippedRows[reason]++;
  }

  const { sketches, users: estimated } = await sorted.finish();
  const summary = {
    columns: headingsOf(users),
    ...counts,
    users: Math.min(counts.rows, estimated),
    usersMargin: countMargin(estimated),
    skippedRows,
    firstSeen: counts.rows > counts.undatedRows ? datesOf(firstDays) : null,
    channels: new Set(sketches.map(({ channel }) => channel).filter((name) => name && name !== OTHER)).size,
  };
  return { summary, sketches };
}
