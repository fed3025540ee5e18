import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { Bot } from '@/lib/bots/model/bot';
import { findBot } from '@/lib/bots/store/sql/records';
import { resourceOpener } from '@/lib/server/page-access';

export interface BotPageProps {
  params: Promise<{ botId: string }>;
}

export const MANAGE_TABS = ['install', 'channels', 'health', 'settings'] as const;

const open = resourceOpener('bot', findBot);

/** The bot in the address, for a caller who has `permission` on it. */
export async function openBot(
  { params }: BotPageProps,
  permission: 'read' | 'manage',
): Promise<{ bot: Bot; canManage: boolean }> {
  const { found, canManage } = await open((await params).botId, permission);
  return { bot: found, canManage };
}

/** A page's `generateMetadata`. */
export function titledAs(tab: 'dashboard' | (typeof MANAGE_TABS)[number]): (props: BotPageProps) => Promise<Metadata> {
  return async ({ params }) => ({ title: `${(await getTranslations('bots.tabs'))(tab)} · ${(await params).botId}` });
}
