import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { NewBot } from '@/components/bots/install/new-bot';
import { ClientMessages } from '@/components/i18n/client-messages';
import { pathsUnder } from '@/lib/paths';
import { pageBaseUrl, requireAccess } from '@/lib/server/page-access';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('bots.new'))('title') };
}

/** Outside /bots, where any word, `new` included, may be a bot's id. */
export default async function NewBotPage(): Promise<ReactNode> {
  await requireAccess('admin');
  const url = await pageBaseUrl();
  return (
    <ClientMessages of={['bots.new', 'bots.install', 'bots.refusals']}>
      <NewBot url={url} sdkUrl={pathsUnder(url).sdkPackage} />
    </ClientMessages>
  );
}
