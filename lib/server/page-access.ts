import { headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { cache } from 'react';
import { isPermitted, type Caller, type Permission } from '@/lib/accounts/caller';
import type { AccountServices } from '@/lib/accounts/services';
import type { Resource } from '@/lib/common/resource';
import { PAGE_PATH_HEADER, returnPathOf } from '@/lib/common/return-path';
import type { SqlReader } from '@/lib/db/database';
import { baseUrlOf } from '@/lib/http/base-url';
import { paths } from '@/lib/paths';
import { getRuntime } from './runtime';

/** Reading the request first keeps Next from opening the stores while it builds. */
export async function pageAccounts(): Promise<AccountServices> {
  await headers();
  return (await getRuntime()).accounts();
}

/** Looked up once for a request, however many layouts and pages ask. */
export const currentCaller = cache(async (): Promise<Caller | null> =>
  (await pageAccounts()).identify(await headers(), null),
);

/** Every page calls this or `requireAccess` itself: a layout is not rendered again on navigation. */
export async function requireMember(): Promise<Caller> {
  return (await currentCaller()) ?? redirect(paths.signInFor(returnPathOf((await headers()).get(PAGE_PATH_HEADER))));
}

/** A page that is out of reach looks the same as one that does not exist. */
export async function requireAccess(permission: Permission, resource?: Resource): Promise<Caller> {
  const caller = await requireMember();
  return isPermitted(caller, permission, resource) ? caller : notFound();
}

/** Gives the function that loads a page's site or bot, once the caller is known to have `permission` on it. */
export function resourceOpener<Found>(
  kind: Resource['kind'],
  find: (db: SqlReader, id: string) => Promise<Found | null>,
): (id: string, permission: 'read' | 'manage') => Promise<{ found: Found; canManage: boolean }> {
  return cache(async (id, permission) => {
    const caller = await requireAccess(permission, { kind, id });
    const found = (await find((await getRuntime()).db, id)) ?? notFound();
    return { found, canManage: isPermitted(caller, 'manage', { kind, id }) };
  });
}

/** The address this instance is reached at, for snippets and links. */
export async function pageBaseUrl(): Promise<string> {
  return baseUrlOf(await headers(), (await getRuntime()).settings.publicUrl);
}
