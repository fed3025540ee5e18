import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import { notFound } from 'next/navigation';
import { isPermitted } from '@/lib/accounts/caller';
import type { Bot } from '@/lib/bots/bot';
import { findBot } from '@/lib/bots/bot-records';
import { requireAccess } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';

export interface BotPageProps {
  params: Promise<{ botId: string }>;
}

export const MANAGE_TABS = ['install', 'channels', 'health', 'settings'] as const;

/** The bot in the address, for a caller who has `permission` on it. */
export async function openBot(
  { params }: BotPageProps,
  permission: 'read' | 'manage',
): Promise<{ bot: Bot; mayManage: boolean }> {
  const resource = { kind: 'bot', id: (await params).botId } as const;
  const caller = await requireAccess(permission, resource);
  const bot = (await findBot((await getRuntime()).db, resource.id)) ?? notFound();
  return { bot, mayManage: isPermitted(caller, 'manage', resource) };
}

/** A page's `generateMetadata`. */
export function titledAs(tab: 'dashboard' | (typeof MANAGE_TABS)[number]): (props: BotPageProps) => Promise<Metadata> {
  return async ({ params }) => ({ title: `${(await getTranslations('bots.tabs'))(tab)} · ${(await params).botId}` });
}
