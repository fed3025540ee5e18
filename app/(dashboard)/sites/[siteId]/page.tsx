import type { ReactNode } from 'react';
import { openSite, type SitePageProps } from '@/app/_site/open-site';
import { SiteDashboardView } from '@/app/_site/site-dashboard-view';
import type { SearchParams } from '@/lib/common/view';
import { paths } from '@/lib/paths';

export default async function SitePage(
  props: SitePageProps & { searchParams: Promise<SearchParams> },
): Promise<ReactNode> {
  const { site, canManage } = await openSite(props, 'read');
  return (
    <SiteDashboardView
      site={site}
      searchParams={await props.searchParams}
      path={paths.site(site.id)}
      canManage={canManage}
    />
  );
}
