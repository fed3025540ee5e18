import type { ReactNode } from 'react';
import { openBot, titledAs, type BotPageProps } from '@/app/_bot/open-bot';
import { ChannelRules } from '@/components/bots/channels/channel-rules';
import { LinkBuilder } from '@/components/bots/channels/link-builder';
import { ClientMessages } from '@/components/i18n/client-messages';

export const generateMetadata = titledAs('channels');

export default async function BotChannelsPage(props: BotPageProps): Promise<ReactNode> {
  const { bot } = await openBot(props, 'manage');
  return (
    <ClientMessages of={['bots.channels', 'miniApp.link']}>
      <LinkBuilder bot={bot} />
      <ChannelRules botId={bot.id} saved={bot.channelRules} />
    </ClientMessages>
  );
}
