import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { MANAGE_TABS, openBot, type BotPageProps } from '@/app/_bot/open-bot';
import { ResourceHeading } from '@/components/frame/resource-heading';

export default async function BotLayout(props: BotPageProps & { children: ReactNode }): Promise<ReactNode> {
  const { bot, canManage } = await openBot(props, 'read');
  const t = await getTranslations('bots.tabs');
  const home = `/bots/${bot.id}`;
  const tabs = [
    { href: home, label: t('dashboard') },
    ...(canManage ? MANAGE_TABS : []).map((tab) => ({ href: `${home}/${tab}`, label: t(tab) })),
  ];
  return (
    <>
      <ResourceHeading kind="bot" name={bot.id} simulated={bot.simulated} tabs={tabs} />
      {props.children}
    </>
  );
}
