import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { openSite, type SitePageProps } from '@/app/_site/open-site';
import { ResourceHeading } from '@/components/frame/resource-heading';
import { paths } from '@/lib/paths';

const MANAGE_TABS = ['install', 'names', 'labels', 'data', 'settings'] as const;

export default async function SiteLayout(props: SitePageProps & { children: ReactNode }): Promise<ReactNode> {
  const { site, canManage } = await openSite(props, 'read');
  const t = await getTranslations('site.tabs');
  const tabs = [
    { href: paths.site(site.id), label: t('dashboard') },
    ...MANAGE_TABS.map((tab) => ({ href: paths.site(site.id, tab), label: t(tab) })),
  ];
  return (
    <>
      <ResourceHeading kind="site" name={site.domain} simulated={site.simulated} tabs={canManage ? tabs : []} />
      {props.children}
    </>
  );
}
