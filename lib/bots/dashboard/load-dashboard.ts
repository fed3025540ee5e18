import type { Bot } from '@/lib/bots/model/bot';
import { wasAllRefused } from '@/lib/bots/model/measured';
import type { BotMonths, BotSummary } from '@/lib/bots/model/shapes';
import { diagnose } from '@/lib/bots/queries/diagnose';
import { botNotes } from '@/lib/bots/queries/notes';
import { readBot, type BotReader } from '@/lib/bots/queries/reader';
import type { BotContext } from '@/lib/bots/store/context';
import { formatDay, lengthOf, parseDay, type DayRange } from '@/lib/common/calendar';
import { previousRange } from '@/lib/common/previous-period';
import { chooseRange, type RangeChoice } from '@/lib/common/range-choice';
import type { View } from '@/lib/common/view';
import type { BotDashboardData } from './data';

/** A range shorter than the first is charted as the second, ending on the same day. */
const MIN_CHART_DAYS = 7;
const WIDENED_DAYS = 14;

const earlier = ({ from, to }: DayRange, days: number): DayRange => ({ from: from - days, to: to - days });

/**
 * Users are not kept by the hour, so an unfinished today is left out of both scope: it would show a false drop.
 * A period that began before real traffic did, or has a day that was refused whole, gives no comparison either.
 */
async function loadComparison(
  reader: BotReader,
  { range, monthsBack }: RangeChoice,
  firstMonthStart: number,
): Promise<BotDashboardData['comparison']> {
  const finished = { from: range.from, to: Math.min(range.to, reader.today - 1) };
  const before = monthsBack ? previousRange(finished, monthsBack) : earlier(finished, lengthOf(range));
  if (finished.to < finished.from || before.from < firstMonthStart) return null;
  const [current, previous] = await Promise.all([reader.stats(finished), reader.stats(before)]);
  const beginsWithTraffic = previous.trafficFrom !== null && previous.from >= previous.trafficFrom;
  return beginsWithTraffic && ![...current.days, ...previous.days].some(wasAllRefused) ? { current, previous } : null;
}

async function readMonths(reader: BotReader): Promise<{ months: BotMonths['rows']; firstMonthStart: number }> {
  const months = (await reader.months()).rows.toSorted((a, b) => b.month.localeCompare(a.month));
  return { months, firstMonthStart: parseDay(`${months.at(-1)?.month}-01`) ?? reader.today };
}

/** What the home page shows of a bot: its last days, and the comparison that its dashboard opens with. */
export async function loadBotCard(
  bots: BotContext,
  botId: string,
): Promise<BotSummary & Pick<BotDashboardData, 'comparison'>> {
  const reader = await readBot(bots, botId);
  const summary = await reader.summary();
  if (reader.savedOnly) return { ...summary, comparison: null };
  const { firstMonthStart } = await readMonths(reader);
  const choice = chooseRange({}, reader.today, firstMonthStart);
  return { ...summary, comparison: await loadComparison(reader, choice, firstMonthStart) };
}

export async function loadBotDashboard(
  bots: BotContext,
  { bot, view, shareToken, canManage }: { bot: Bot; view: View; shareToken?: string; canManage: boolean },
): Promise<BotDashboardData> {
  const reader = await readBot(bots, bot.id);
  const { months, firstMonthStart } = await readMonths(reader);
  const choice = chooseRange(view.params, reader.today, firstMonthStart);
  const { range } = choice;
  const charted =
    lengthOf(range) < MIN_CHART_DAYS ? { ...range, from: Math.max(0, range.to - WIDENED_DAYS + 1) } : range;
  const overlaid = previousRange(charted, choice.monthsBack);

  const [stats, widened, overlay, comparison, channelDays, unusualDays, channel, kind, command, hour, isRedisFull] =
    await Promise.all([
      reader.stats(range),
      charted === range ? null : reader.stats(charted),
      view.params.compare === '1' && overlaid.from >= 0 ? reader.stats(overlaid) : null,
      loadComparison(reader, choice, firstMonthStart),
      reader.channelDays(charted),
      diagnose(reader, charted),
      reader.breakdown('channel', range),
      reader.breakdown('kind', range),
      reader.breakdown('command', range),
      reader.breakdown('hour', range),
      bots.redis?.isFull(bot) ?? false,
    ]);
  return {
    botId: reader.bot.id,
    view,
    choice,
    csvParams: { from: formatDay(range.from), to: formatDay(range.to), share: shareToken },
    canManage,
    stats,
    comparison,
    days: (widened ?? stats).days,
    overlay: overlay?.days ?? null,
    notes: await botNotes(bots.db, bot.id, charted),
    channelDays,
    measured: { channel: channel.measured, command: command.measured },
    isRedisFull,
    unusualDays,
    months,
    breakdowns: { channel: channel.rows, kind: kind.rows, command: command.rows, hour: hour.rows },
  };
}
