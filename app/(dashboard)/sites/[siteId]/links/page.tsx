import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { openSite, type SitePageProps } from '@/app/_site/open-site';
import { ClientMessages } from '@/components/i18n/client-messages';
import { LinkBuilder } from '@/components/sites/links/link-builder';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { paths } from '@/lib/paths';
import { getRuntime } from '@/lib/server/runtime';
import { readLiveOrigin } from '@/lib/sites/store/title-sources';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('install.links'))('title') };
}

export default async function LinksPage(props: SitePageProps): Promise<ReactNode> {
  const { site } = await openSite(props, 'manage');
  const { id, domain, aliases, labels, arrivalDays } = site;
  const t = await getTranslations('install.links');
  const origin = await readLiveOrigin((await getRuntime()).db, site);
  const link = (text: ReactNode): ReactNode => (
    <Link href={`${paths.site(id, 'labels')}#campaign`} prefetch={false} className="link">
      {text}
    </Link>
  );
  return (
    <ClientMessages of={['install.links']}>
      <Card title={t('title')} description={t('description')}>
        {!labels.includes('campaign') && !arrivalDays && <Notice tone="warning">{t.rich('off', { link })}</Notice>}
        <LinkBuilder site={{ domain, aliases, origin }} sourceNamesCampaign={arrivalDays > 0} />
      </Card>
    </ClientMessages>
  );
}
