import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { Invitations } from '@/components/accounts/invitations';
import { PeopleList } from '@/components/accounts/people-list';
import { ClientMessages } from '@/components/i18n/client-messages';
import { PageHeading } from '@/components/ui/page-heading';
import { listInvitations } from '@/lib/accounts/invitations';
import { listPeople } from '@/lib/accounts/people';
import { listResources } from '@/lib/accounts/resources';
import { pageAccounts, requireAccess } from '@/lib/server/page-access';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('accounts.people'))('title') };
}

export default async function PeoplePage(): Promise<ReactNode> {
  await requireAccess('owner');
  const t = await getTranslations('accounts.people');
  const accounts = await pageAccounts();
  const available = await listResources(accounts.db.prisma);
  return (
    <ClientMessages of={['accounts']}>
      <PageHeading title={t('title')} description={t('description')} />
      <PeopleList people={await listPeople(accounts)} available={available} />
      <Invitations open={await listInvitations(accounts)} available={available} />
    </ClientMessages>
  );
}
