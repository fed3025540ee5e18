import type { ReactNode } from 'react';
import { openBot, titledAs, type BotPageProps } from '@/app/_bot/open-bot';
import { AuditCard } from '@/components/bots/health/audit-card';
import { HistoryCard } from '@/components/bots/health/history-card';
import { IntakeCard } from '@/components/bots/health/intake-card';
import { StoreCard } from '@/components/bots/health/store-card';
import { ClientMessages } from '@/components/i18n/client-messages';
import { readAudit } from '@/lib/bots/health/audit';
import { readBotHealth } from '@/lib/bots/health/health';
import { readBot } from '@/lib/bots/queries/reader';
import { getRuntime } from '@/lib/server/runtime';

export const generateMetadata = titledAs('health');

/** As many as the list of refusals covers. */
const DAYS = 30;

export default async function BotHealthPage(props: BotPageProps): Promise<ReactNode> {
  const { bot } = await openBot(props, 'manage');
  const { bots } = await getRuntime();
  const [stats, health, audit] = await Promise.all([
    readBot(bots, bot.id).then((reader) => reader.stats({ from: reader.today - DAYS + 1, to: reader.today })),
    readBotHealth(bots, bot.id),
    readAudit(bots, bot.id),
  ]);
  return (
    <ClientMessages of={['bots.repair', 'bots.audit']}>
      <StoreCard bot={bot} health={health} />
      <IntakeCard bot={bot} health={health} stats={stats} />
      <AuditCard botId={bot.id} timeZone={bot.timeZone} audit={audit} />
      <HistoryCard health={health} />
    </ClientMessages>
  );
}
