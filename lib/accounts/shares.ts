import { limitReached, notFound } from '@/lib/common/errors';
import { resourceColumns, resourceOf, type Resource } from '@/lib/common/resource';
import { hashSecret, matchesHash, newId } from '@/lib/common/secrets';
import { requireUnchanged, type Expected } from '@/lib/common/unchanged';
import type { Models } from '@/lib/db/database';
import { pathsUnder } from '@/lib/paths';
import type { AccountContext } from './context';
import { hashPassword } from './passwords';

const MAX_SHARES = 100;

export interface ShareLink {
  id: string;
  name: string;
  hasPassword: boolean;
  showRevenue: boolean;
  /** Those that may show it in a frame. */
  frameOrigins: string[];
  /** Null for a link whose key went with an earlier HLL_SECRET: it still opens, but cannot be shown again. */
  url: string | null;
  createdAt: string;
}

export interface Share {
  id: string;
  resource: Resource;
  tokenHash: string;
  passwordHash: string | null;
  showRevenue: boolean;
  frameOrigins: string[];
}

interface NewShare {
  name?: string;
  password?: string | null;
  showRevenue?: boolean;
  frameOrigins?: string[];
}

type Row = Awaited<ReturnType<Models['share']['findFirstOrThrow']>>;
type Derive = AccountContext['derive'];

/** Derived rather than stored, so that the owner can copy a link again while the database holds only its hash. */
function tokenOf(derive: Derive, id: string): string {
  return derive(`share ${id}`).slice(0, 32);
}

/** A link stays with the keys that it was made from. */
export function keysOf(
  { derive, deriveEarlier }: AccountContext,
  { id, tokenHash }: Pick<Share, 'id' | 'tokenHash'>,
): Derive {
  return matchesHash(tokenOf(deriveEarlier, id), tokenHash) ? deriveEarlier : derive;
}

function toLink(context: AccountContext, baseUrl: string, row: Row): ShareLink {
  const token = tokenOf(keysOf(context, row), row.id);
  return {
    id: row.id,
    name: row.name,
    hasPassword: row.passwordHash !== null,
    showRevenue: row.showRevenue,
    frameOrigins: JSON.parse(row.frameOrigins),
    url: matchesHash(token, row.tokenHash) ? pathsUnder(baseUrl).share(token) : null,
    createdAt: row.createdAt.toISOString(),
  };
}

async function requireResource(models: Models, { kind, id }: Resource): Promise<void> {
  const count = kind === 'site' ? models.site.count({ where: { id } }) : models.bot.count({ where: { id } });
  if (!(await count)) throw notFound(kind);
}

export async function createShare(
  context: AccountContext,
  resource: Resource,
  { name = '', password, showRevenue = false, frameOrigins = [] }: NewShare,
  baseUrl: string,
): Promise<ShareLink & { url: string }> {
  const id = newId();
  const columns = resourceColumns(resource);
  const passwordHash = password ? await hashPassword(password) : null;
  const row = await context.db.write(async (models) => {
    await requireResource(models, resource);
    if ((await models.share.count({ where: columns })) >= MAX_SHARES) {
      throw limitReached(`This ${resource.kind} has ${MAX_SHARES} share links. Revoke one first.`, MAX_SHARES);
    }
    const tokenHash = hashSecret(tokenOf(context.derive, id));
    return models.share.create({
      data: {
        id,
        tokenHash,
        name,
        passwordHash,
        showRevenue,
        frameOrigins: JSON.stringify(frameOrigins),
        createdAt: new Date(context.clock()),
        ...columns,
      },
    });
  });
  return toLink(context, baseUrl, row) as ShareLink & { url: string };
}

export async function listShares(context: AccountContext, resource: Resource, baseUrl: string): Promise<ShareLink[]> {
  await requireResource(context.db.prisma, resource);
  const rows = await context.db.prisma.share.findMany({
    where: resourceColumns(resource),
    orderBy: { createdAt: 'asc' },
  });
  return rows.map((row) => toLink(context, baseUrl, row));
}

export function setFrameOrigins(
  context: AccountContext,
  resource: Resource,
  id: string,
  { frameOrigins, expected }: { frameOrigins: string[]; expected?: Expected },
  baseUrl: string,
): Promise<ShareLink> {
  return context.db.write(async (models) => {
    // A write that changes nothing locks the row.
    const [stored] = await models.share.updateManyAndReturn({
      where: { id, ...resourceColumns(resource) },
      data: { id },
    });
    if (!stored) throw notFound('share link');
    requireUnchanged(toLink(context, baseUrl, stored), { frameOrigins }, expected);
    const row = await models.share.update({ where: { id }, data: { frameOrigins: JSON.stringify(frameOrigins) } });
    return toLink(context, baseUrl, row);
  });
}

export async function revokeShare({ db }: AccountContext, resource: Resource, id: string): Promise<void> {
  const { count } = await db.prisma.share.deleteMany({ where: { id, ...resourceColumns(resource) } });
  if (!count) throw notFound('share link');
}

export async function findShare({ db }: Pick<AccountContext, 'db'>, token: string): Promise<Share | null> {
  const row = await db.prisma.share.findUnique({ where: { tokenHash: hashSecret(token) } });
  if (!row) return null;
  const { id, tokenHash, passwordHash, showRevenue } = row;
  return {
    id,
    resource: resourceOf(row),
    tokenHash,
    passwordHash,
    showRevenue,
    frameOrigins: JSON.parse(row.frameOrigins),
  };
}
