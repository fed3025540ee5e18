import { sameResource, type Resource } from '@/lib/common/resource';

export type Role = 'owner' | 'admin' | 'viewer';

/** Who is asking, reduced to what they may do. */
export interface Caller {
  via: 'session' | 'token' | 'share';
  /** Null for a share link, FOOTFALL_ADMIN_TOKEN and the tokens made with it. */
  userId: string | null;
  role: Role;
  /** The only sites and bots within reach; null for all. */
  resources: readonly Resource[] | null;
  /** Whether the caller may hand out access: tokens and invitations. A scoped token may not. */
  mayDelegate: boolean;
  /** Set for a share link that was made without `showRevenue`. */
  hidesMoney?: boolean;
}

/**
 * - `member`: anyone signed in or holding a token
 * - `self`: a person signed in, or FOOTFALL_ADMIN_TOKEN, about their own account and tokens
 * - `read`: may see the site or bot in the path; share links too
 * - `manage`: may change the site or bot in the path
 * - `admin`: may add sites and bots, and see the whole installation
 * - `owner`: may decide who else gets in
 */
export type Permission = 'member' | 'self' | 'read' | 'manage' | 'admin' | 'owner';

export function reaches(caller: Caller, resource: Resource): boolean {
  return caller.resources?.some((granted) => sameResource(granted, resource)) ?? true;
}

export function isPermitted(caller: Caller, permission: Permission, resource?: Resource): boolean {
  switch (permission) {
    case 'member':
      return caller.via !== 'share';
    case 'self':
      return caller.mayDelegate;
    case 'read':
      return resource !== undefined && reaches(caller, resource);
    case 'manage':
      return resource !== undefined && reaches(caller, resource) && caller.role !== 'viewer';
    case 'admin':
      return caller.resources === null && caller.role !== 'viewer';
    case 'owner':
      return caller.role === 'owner' && caller.mayDelegate;
  }
}
