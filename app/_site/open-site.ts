import { resourceOpener } from '@/lib/server/page-access';
import type { Site } from '@/lib/sites/model/site';
import { findSite } from '@/lib/sites/store/records';

export interface SitePageProps {
  params: Promise<{ siteId: string }>;
}

const open = resourceOpener('site', findSite);

/** The site in the address, for a caller who has `permission` on it. */
export async function openSite(
  { params }: SitePageProps,
  permission: 'read' | 'manage',
): Promise<{ site: Site; canManage: boolean }> {
  const { found, canManage } = await open((await params).siteId, permission);
  return { site: found, canManage };
}
