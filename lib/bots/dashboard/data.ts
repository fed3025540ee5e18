import type { BotBreakdown, BotChannelDays, BotDay, BotMonths, BotStats } from '@/lib/bots/model/shapes';
import type { UnusualDay } from '@/lib/bots/queries/unusual-days';
import type { Note } from '@/lib/common/notes';
import type { RangeChoice } from '@/lib/common/range-choice';
import type { Params, View } from '@/lib/common/view';

export interface BotDashboardData {
  botId: string;
  view: View;
  choice: RangeChoice;
  /** The query of a CSV link: the range, and the share token if there is one. */
  csvParams: Params;
  /** Whether to link to the pages that change the bot. */
  canManage: boolean;
  stats: BotStats;
  /** The range's finished days and as many before the range. Null where either is missing. */
  comparison: { current: BotStats; previous: BotStats } | null;
  /** The charts' days: those of the range, or more where it is too short to draw. */
  days: BotDay[];
  /** The days one range earlier, where they are laid over the chart. */
  overlay: BotDay[] | null;
  /** Those of the charts' days. */
  notes: Note[];
  channelDays: BotChannelDays;
  /** When in the range these were being counted by name. */
  measured: Record<'channel' | 'command', BotBreakdown['measured']>;
  isRedisFull: boolean;
  unusualDays: UnusualDay[];
  months: BotMonths['rows'];
  breakdowns: Record<'channel' | 'kind' | 'command' | 'hour', BotBreakdown['rows']>;
}
