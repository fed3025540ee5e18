import { Download } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { openBot, titledAs, type BotPageProps } from '@/app/_bot/open-bot';
import { ShareLinks } from '@/components/accounts/share-links';
import { ImportUsersCard } from '@/components/bots/lifetime/import-users-card';
import { BotSettingsForm } from '@/components/bots/settings/bot-settings-form';
import { DeleteBot } from '@/components/bots/settings/delete-bot';
import { RotateKey } from '@/components/bots/settings/rotate-key';
import { ClientMessages } from '@/components/i18n/client-messages';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { listShares } from '@/lib/accounts/shares';
import { readBot } from '@/lib/bots/queries/reader';
import { listBotImports } from '@/lib/bots/store/sql/imports';
import { paths } from '@/lib/paths';
import { pageAccounts, pageBaseUrl } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';

export const generateMetadata = titledAs('settings');

export default async function BotSettingsPage(props: BotPageProps): Promise<ReactNode> {
  const { bot } = await openBot(props, 'manage');
  const t = await getTranslations('bots.settings.archive');
  const resource = { kind: 'bot', id: bot.id } as const;
  const { db, bots } = await getRuntime();
  const { lastEventAt } = await readBot(bots, bot.id);
  const imports = await listBotImports(db, bot.id);
  const links = await listShares(await pageAccounts(), resource, await pageBaseUrl());
  return (
    <ClientMessages of={['bots.settings', 'lifetime.setting']}>
      <BotSettingsForm bot={bot} hasData={lastEventAt !== null} />
      <ClientMessages of={['lifetime.import', 'transfer']}>
        <ImportUsersCard bot={bot} imports={imports} />
      </ClientMessages>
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
