import { notFound } from 'next/navigation';
import { cache } from 'react';
import { isPermitted } from '@/lib/accounts/caller';
import { requireAccess } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';
import type { Site } from '@/lib/web/sites/site';
import { findSite } from '@/lib/web/sites/site-records';

export interface SitePageProps {
  params: Promise<{ siteId: string }>;
}

/** The site of a page under /sites/{id}, once the caller is known to have this permission for it. */
export const openSite = cache(
  async (id: string, permission: 'read' | 'manage'): Promise<{ site: Site; canManage: boolean }> => {
    const resource = { kind: 'site', id } as const;
    const caller = await requireAccess(permission, resource);
    const site = (await findSite((await getRuntime()).db, id)) ?? notFound();
    return { site, canManage: isPermitted(caller, 'manage', resource) };
  },
);
