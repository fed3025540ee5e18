import { COST_DATES } from '@/lib/bots/model/cost-limits';
import type { Cost } from '@/lib/bots/model/costs';
import type { BotScope } from '@/lib/bots/model/scope';
import { readCosts } from '@/lib/bots/store/sql/costs';
import { parseDay } from '@/lib/common/calendar';

interface CostFilter {
  /** Valid dates. Without them, any. */
  from?: string;
  to?: string;
  channel?: string;
}

export function botCosts(
  { db, botId }: Pick<BotScope, 'db' | 'botId'>,
  { from = COST_DATES.min, to = COST_DATES.max, channel }: CostFilter,
): Promise<Cost[]> {
  return readCosts(db, botId, { from: parseDay(from) as number, to: parseDay(to) as number }, channel);
}
