import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { openSite, type SitePageProps } from '@/app/_site/open-site';
import { SiteDashboardView } from '@/app/_site/site-dashboard-view';
import type { SearchParams } from '@/components/dashboard/view';

export async function generateMetadata({ params }: SitePageProps): Promise<Metadata> {
  return { title: (await openSite((await params).siteId, 'read')).site.domain };
}

export default async function SitePage({
  params,
  searchParams,
}: SitePageProps & { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const { site, canManage } = await openSite((await params).siteId, 'read');
  return (
    <SiteDashboardView
      site={site}
      searchParams={await searchParams}
      basePath={`/sites/${site.id}`}
      canManage={canManage}
    />
  );
}
