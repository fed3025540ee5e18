import type { ReactNode } from 'react';
import { BotDashboard } from '@/components/bots/dashboard/bot-dashboard';
import { withoutMoney } from '@/lib/accounts/without-money';
import { loadBotDashboard } from '@/lib/bots/dashboard/load-dashboard';
import type { Bot } from '@/lib/bots/model/bot';
import { readView, type SearchParams } from '@/lib/common/view';
import { getRuntime } from '@/lib/server/runtime';

interface BotDashboardViewProps {
  bot: Bot;
  searchParams: SearchParams;
  path: string;
  shareToken?: string;
  hidesMoney?: boolean;
  canManage?: boolean;
}

/** A bot's dashboard, for its own page and for share links. The caller checks access. */
export async function BotDashboardView(props: BotDashboardViewProps): Promise<ReactNode> {
  const { bot, searchParams, path, shareToken, hidesMoney = false, canManage = false } = props;
  const { bots } = await getRuntime();
  const view = readView(path, searchParams);
  const data = await loadBotDashboard(bots, { bot, view, shareToken, canManage, hidesMoney });
  return <BotDashboard data={hidesMoney ? withoutMoney(data) : data} />;
}
