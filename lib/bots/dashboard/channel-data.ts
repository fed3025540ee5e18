import type { ChannelReport, ChannelRow } from '@/lib/bots/model/channel-report';
import type { Cost } from '@/lib/bots/model/costs';
import type { ImportedChannel } from '@/lib/bots/model/imports';
import type { BotChannelDays, Periods } from '@/lib/bots/model/shapes';
import type { CohortsData } from './retention-data';

export interface ChannelPage {
  row: ChannelRow;
  report: Omit<ChannelReport, 'rows'>;
  /** Those of the charts' days that had a start. */
  days: BotChannelDays['rows'];
  /** When in the charts' days a rule gave this channel. Undefined where the rules do not tell. */
  periods: Periods | undefined;
  /** Whether one of today's rules can give it. */
  hasRule: boolean;
  cohorts: CohortsData;
  imported: ImportedChannel | undefined;
  /** Of any date, the latest first. For managers only. */
  costList?: Cost[];
}
