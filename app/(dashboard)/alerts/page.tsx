import type { Metadata } from 'next';
import { getLocale, getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { DestinationCard } from '@/components/alerts/destination-card';
import { MessageHistory } from '@/components/alerts/message-history';
import { NewDestination } from '@/components/alerts/new-destination';
import { ClientMessages } from '@/components/i18n/client-messages';
import { Notice } from '@/components/ui/notice';
import { PageHeading } from '@/components/ui/page-heading';
import { listResources } from '@/lib/accounts/resources';
import { listDestinations, withoutSecrets } from '@/lib/alerts/destinations';
import { listMessages } from '@/lib/alerts/outbox';
import { wordAlert } from '@/lib/alerts/wording';
import { requireAccess } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';

const SHOWN_MESSAGES = 30;

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('alerts.page'))('title') };
}

export default async function AlertsPage(): Promise<ReactNode> {
  await requireAccess('admin');
  const { db, settings, serverKey } = await getRuntime();
  const t = await getTranslations('alerts.page');
  const locale = await getLocale();
  const resources = await listResources(db.prisma);
  const key = await serverKey();
  const destinations = (await listDestinations(db)).map((destination) => withoutSecrets(key, destination));
  const messages = await Promise.all(
    (await listMessages(db, SHOWN_MESSAGES)).map(async (message) => ({
      ...message,
      ...(await wordAlert(message.alert, locale)),
      destination: destinations.find(({ id }) => id === message.destinationId),
    })),
  );
  const hasDestinations = destinations.length > 0;
  return (
    <ClientMessages of={['alerts.page', 'alerts.destination', 'alerts.failure']}>
      <PageHeading title={t('title')} description={t('description')} />
      {destinations.map((destination) => (
        <DestinationCard key={destination.id} destination={destination} resources={resources} />
      ))}
      <NewDestination resources={resources} isFirst={!hasDestinations} />
      {hasDestinations && <MessageHistory messages={messages} />}
      <Notice>{hasDestinations && !settings.publicUrl && t('noLinks')}</Notice>
    </ClientMessages>
  );
}
