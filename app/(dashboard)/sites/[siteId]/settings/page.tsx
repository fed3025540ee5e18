import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { openSite, type SitePageProps } from '@/app/_site/open-site';
import { otherSites } from '@/app/_site/other-sites';
import { ShareLinks } from '@/components/accounts/share-links';
import { ClientMessages } from '@/components/i18n/client-messages';
import { DeletePageForm, DeleteSiteButton } from '@/components/sites/settings/deletion';
import { SettingsForm } from '@/components/sites/settings/settings-form';
import { Card } from '@/components/ui/card';
import { listShares } from '@/lib/accounts/shares';
import { readableHost } from '@/lib/common/site-name';
import { paths } from '@/lib/paths';
import { pageAccounts, pageBaseUrl } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';
import { hasData } from '@/lib/sites/store/records';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('site.tabs'))('settings') };
}

export default async function SiteSettingsPage(props: SitePageProps): Promise<ReactNode> {
  const { site } = await openSite(props, 'manage');
  const { db } = await getRuntime();
  const t = await getTranslations('siteSettings');
  const resource = { kind: 'site', id: site.id } as const;
  const links = await listShares(await pageAccounts(), resource, await pageBaseUrl());
  return (
    <ClientMessages of={['siteSettings', 'site.pageActions']}>
      <Card
        title={t('title')}
        description={t.rich('description', {
          link: (text) => (
            <Link href={paths.site(site.id, 'labels')} prefetch={false} className="link">
              {text}
            </Link>
          ),
        })}
      >
        <SettingsForm
          site={site}
          hasData={await hasData(db, site)}
          others={await otherSites(site.id)}
          readableHosts={[site.domain, ...site.aliases].map((host) => [host, readableHost(host)])}
        />
      </Card>
      <ShareLinks resource={resource} links={links} />
      <div className="grid gap-3 sm:gap-5 lg:grid-cols-2">
        <Card title={t('deletePage.title')} description={t('deletePage.description')}>
          <DeletePageForm siteId={site.id} />
        </Card>
        <Card title={t('deleteSite.title')} description={t('deleteSite.description')}>
          <DeleteSiteButton siteId={site.id} name={site.displayName} domain={readableHost(site.domain)} />
        </Card>
      </div>
    </ClientMessages>
  );
}
