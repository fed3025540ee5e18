import type { ReactNode } from 'react';
import { BotDashboardView } from '@/app/_bot/bot-dashboard-view';
import { openBot, titledAs, type BotPageProps } from '@/app/_bot/open-bot';
import type { SearchParams } from '@/lib/common/view';
import { paths } from '@/lib/paths';

export const generateMetadata = titledAs('dashboard');

export default async function BotPage(
  props: BotPageProps & { searchParams: Promise<SearchParams> },
): Promise<ReactNode> {
  const { bot, canManage } = await openBot(props, 'read');
  const searchParams = await props.searchParams;
  return <BotDashboardView bot={bot} searchParams={searchParams} path={paths.bot(bot.id)} canManage={canManage} />;
}
