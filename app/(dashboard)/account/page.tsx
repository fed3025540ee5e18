import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { ApiTokens } from '@/components/accounts/api-tokens';
import { ChangePassword } from '@/components/accounts/change-password';
import { ClientMessages } from '@/components/i18n/client-messages';
import { PageHeading } from '@/components/ui/page-heading';
import { reaches } from '@/lib/accounts/caller';
import { findPerson } from '@/lib/accounts/people';
import { listResources } from '@/lib/accounts/resources';
import { listTokens } from '@/lib/accounts/tokens';
import { pageAccounts, requireAccess } from '@/lib/server/page-access';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('accounts'))('title') };
}

export default async function AccountPage(): Promise<ReactNode> {
  const caller = await requireAccess('self');
  const t = await getTranslations('accounts');
  const accounts = await pageAccounts();
  const person = caller.userId ? await findPerson(accounts, caller.userId) : null;
  const available = (await listResources(accounts.db.prisma)).filter((resource) => reaches(caller, resource));
  return (
    <ClientMessages of={['accounts']}>
      <PageHeading title={t('title')} description={person && `${person.email} · ${t(`roles.${person.role}`)}`} />
      <ApiTokens
        tokens={await listTokens(accounts, caller)}
        available={available}
        mayWrite={caller.role !== 'viewer'}
      />
      {person && <ChangePassword />}
    </ClientMessages>
  );
}
