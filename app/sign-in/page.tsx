import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { SignInForm } from '@/components/accounts/entry-forms';
import { EntryPage } from '@/components/accounts/entry-page';
import { code } from '@/components/i18n/rich-text';
import { listPeople } from '@/lib/accounts/people';
import { returnPathOf } from '@/lib/common/return-path';
import { paths } from '@/lib/paths';
import { currentCaller, pageAccounts } from '@/lib/server/page-access';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('accounts.signIn'))('title') };
}

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  const next = paths.page(returnPathOf((await searchParams).next));
  if (await currentCaller()) redirect(next);
  const t = await getTranslations('accounts.signIn');
  const people = await listPeople(await pageAccounts());
  if (!people.length) return <EntryPage title={t('noOwnerTitle')} description={t('noOwnerText')} />;
  return (
    <EntryPage title={t('title')} footnote={t.rich('lost', { code })}>
      <SignInForm next={next} />
    </EntryPage>
  );
}
