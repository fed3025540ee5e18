import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { otherSites } from '@/app/_site/other-sites';
import { ClientMessages } from '@/components/i18n/client-messages';
import { NewSiteForm } from '@/components/sites/settings/new-site-form';
import { Card } from '@/components/ui/card';
import { PageHeading } from '@/components/ui/page-heading';
import { requireAccess } from '@/lib/server/page-access';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('siteSettings.add'))('title') };
}

export default async function NewSitePage(): Promise<ReactNode> {
  await requireAccess('admin');
  const t = await getTranslations('siteSettings.add');
  return (
    <div className="mx-auto grid w-full max-w-xl gap-4">
      <PageHeading title={t('title')} description={t('description')} />
      <Card>
        <ClientMessages of={['siteSettings.add', 'siteSettings.fields']}>
          <NewSiteForm others={await otherSites()} />
        </ClientMessages>
      </Card>
    </div>
  );
}
