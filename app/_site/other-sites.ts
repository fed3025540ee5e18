import type { OtherSite } from '@/components/sites/settings/domain-field';
import { reaches } from '@/lib/accounts/caller';
import { requireMember } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';
import { listSites } from '@/lib/sites/store/records';

/** The sites within the caller's reach, for a form that warns of a domain in use. */
export async function otherSites(exceptId?: string): Promise<OtherSite[]> {
  const caller = await requireMember();
  return (await listSites((await getRuntime()).db))
    .filter(({ id }) => id !== exceptId && reaches(caller, { kind: 'site', id }))
    .map(({ displayName, domain, aliases }) => ({ displayName, domain, aliases }));
}
