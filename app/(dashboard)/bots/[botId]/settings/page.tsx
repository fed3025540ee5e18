import { Download } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { openBot, titledAs, type BotPageProps } from '@/app/_bot/open-bot';
import { ShareLinks } from '@/components/accounts/share-links';
import { BotSettingsForm } from '@/components/bots/settings/bot-settings-form';
import { DeleteBot } from '@/components/bots/settings/delete-bot';
import { RotateKey } from '@/components/bots/settings/rotate-key';
import { ClientMessages } from '@/components/i18n/client-messages';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { listShares } from '@/lib/accounts/shares';
import { readBot } from '@/lib/bots/queries/reader';
import { paths } from '@/lib/paths';
import { pageAccounts, pageBaseUrl } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';

export const generateMetadata = titledAs('settings');

export default async function BotSettingsPage(props: BotPageProps): Promise<ReactNode> {
  const { bot } = await openBot(props, 'manage');
  const t = await getTranslations('bots.settings.archive');
  const resource = { kind: 'bot', id: bot.id } as const;
  const { lastEventAt } = await readBot((await getRuntime()).bots, bot.id);
  const links = await listShares(await pageAccounts(), resource, await pageBaseUrl());
  return (
    <ClientMessages of={['bots.settings']}>
      <BotSettingsForm bot={bot} hasData={lastEventAt !== null} />
      <RotateKey botId={bot.id} />
      <ShareLinks resource={resource} links={links} />
      <Card title={t('title')} description={t('text')}>
        <a href={paths.api(`/bots/${bot.id}/archive`)} download className={buttonClass({ className: 'self-start' })}>
          <Download />
          {t('download')}
        </a>
      </Card>
      <DeleteBot botId={bot.id} />
    </ClientMessages>
  );
}
