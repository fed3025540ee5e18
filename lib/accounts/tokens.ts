import { limitReached, notFound, RequestError } from '@/lib/common/errors';
import { resourceOf, type Resource } from '@/lib/common/resource';
import { hashSecret, newId, newSecret } from '@/lib/common/secrets';
import { reaches, type Caller } from './caller';
import type { AccountContext } from './context';
import { among, listResources, requireAmong } from './resources';
import { findTokenRow } from './store';

const MAX_TOKENS = 100;

export interface TokenScope {
  scope: 'read' | 'write';
  /** Null for all that the token's maker may reach, now and later. */
  resources: Resource[] | null;
}

export interface ApiToken extends TokenScope {
  id: string;
  name: string;
  /** The maker's email address; null for FOOTFALL_ADMIN_TOKEN. */
  madeBy: string | null;
  createdAt: string;
  /** What it opens today. */
  reach: TokenScope;
}

/** A token never reaches further than its maker does today. */
export function reachOf({ scope, resources }: TokenScope, maker: Pick<Caller, 'role' | 'resources'>): TokenScope {
  return {
    scope: maker.role === 'viewer' ? 'read' : scope,
    resources: maker.resources ? among(resources ?? maker.resources, maker.resources) : resources,
  };
}

function scopeOf(row: { scope: string; resources: string | null }): TokenScope {
  return {
    scope: row.scope as TokenScope['scope'],
    resources: row.resources === null ? null : JSON.parse(row.resources),
  };
}

/** The owner sees and may revoke everyone's tokens; others only their own. */
function visibleTo({ role, userId }: Caller): { userId?: string | null } {
  return role === 'owner' ? {} : { userId };
}

export async function listTokens({ db }: AccountContext, caller: Caller): Promise<ApiToken[]> {
  const rows = await db.prisma.apiToken.findMany({
    where: visibleTo(caller),
    include: { user: { include: { grants: true } } },
    orderBy: { createdAt: 'asc' },
  });
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    ...scopeOf(row),
    madeBy: row.user?.email ?? null,
    createdAt: row.createdAt.toISOString(),
    reach:
      row.user?.role === 'viewer'
        ? reachOf(scopeOf(row), { role: 'viewer', resources: row.user.grants.map(resourceOf) })
        : scopeOf(row),
  }));
}

export async function createToken(
  context: AccountContext,
  caller: Caller,
  { name, scope, resources }: TokenScope & { name: string },
): Promise<ApiToken & { token: string }> {
  if (scope === 'write' && caller.role === 'viewer') {
    throw new RequestError(403, 'forbidden', 'A viewer’s tokens can only read.');
  }
  const { userId } = caller;
  const [id, token] = [newId(), newSecret('ff_')];
  await context.db.write(async (models) => {
    if ((await models.apiToken.count({ where: { userId } })) >= MAX_TOKENS) {
      throw limitReached(`You have ${MAX_TOKENS} tokens. Revoke one first.`, MAX_TOKENS);
    }
    const reachable = (await listResources(models)).filter((resource) => reaches(caller, resource));
    const limitedTo = resources && JSON.stringify(requireAmong(resources, reachable));
    const createdAt = new Date(context.clock());
    await models.apiToken.create({
      data: { id, tokenHash: hashSecret(token), name, userId, scope, resources: limitedTo, createdAt },
    });
  });
  return { ...((await listTokens(context, caller)).find((made) => made.id === id) as ApiToken), token };
}

export async function revokeToken({ db }: AccountContext, caller: Caller, id: string): Promise<void> {
  const { count } = await db.prisma.apiToken.deleteMany({ where: { id, ...visibleTo(caller) } });
  if (!count) throw notFound('token');
}

export async function findToken(
  { db }: AccountContext,
  token: string,
): Promise<(TokenScope & { userId: string | null }) | null> {
  const row = await findTokenRow(db, hashSecret(token));
  return row ? { userId: row.userId, ...scopeOf(row) } : null;
}
