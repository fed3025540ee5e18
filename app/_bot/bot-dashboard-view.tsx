import type { ReactNode } from 'react';
import { BotDashboard } from '@/components/bots/dashboard/bot-dashboard';
import { readView, type SearchParams } from '@/components/dashboard/view';
import type { Bot } from '@/lib/bots/model/bot';
import { readBot } from '@/lib/bots/queries/reader';
import { getRuntime } from '@/lib/server/runtime';
import { loadBotDashboard } from './load-bot-dashboard';

interface BotDashboardViewProps {
  bot: Bot;
  searchParams: SearchParams;
  path: string;
  shareToken?: string;
  canManage?: boolean;
}

/** A bot's dashboard, for its own page and for share links. The caller checks access. */
export async function BotDashboardView(props: BotDashboardViewProps): Promise<ReactNode> {
  const { bot, searchParams, path, shareToken, canManage = false } = props;
  const reader = await readBot((await getRuntime()).bots, bot.id);
  const data = await loadBotDashboard(reader, readView(path, searchParams), { shareToken, canManage });
  return <BotDashboard data={data} />;
}
