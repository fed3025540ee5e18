import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { JoinForm } from '@/components/accounts/entry-forms';
import { EntryPage } from '@/components/accounts/entry-page';
import { ButtonLink } from '@/components/ui/button';
import { findInvitation } from '@/lib/accounts/invitations';
import { paths } from '@/lib/paths';
import { pageAccounts } from '@/lib/server/page-access';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('accounts.join'))('submit') };
}

export default async function JoinPage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  const { token } = await params;
  const t = await getTranslations('accounts');
  const invitation = await findInvitation(await pageAccounts(), token);
  if (!invitation) {
    return (
      <EntryPage title={t('join.spentTitle')}>
        <p className="leading-relaxed">{t('errors.link_expired')}</p>
        <ButtonLink href={paths.signIn}>{t('signIn.submit')}</ButtonLink>
      </EntryPage>
    );
  }
  return (
    <EntryPage title={t('join.title')} description={t(`join.${invitation.role}`)} footnote={t('join.emailUse')}>
      <JoinForm token={token} />
    </EntryPage>
  );
}
